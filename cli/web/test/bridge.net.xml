<net version="1.20">
  <edge id="high" from="south" to="north">
    <lane id="high_0" index="0" speed="8" length="200" shape="0,-100,6 0,100,6"/>
  </edge>
  <edge id="low" from="west" to="east">
    <lane id="low_0" index="0" speed="14" length="200" shape="-100,0,0 100,0,0"/>
  </edge>
  <junction id="south" type="dead_end" x="0" y="-100" incLanes="" intLanes=""/>
  <junction id="north" type="dead_end" x="0" y="100" incLanes="high_0" intLanes=""/>
  <junction id="west" type="dead_end" x="-100" y="0" incLanes="" intLanes=""/>
  <junction id="east" type="dead_end" x="100" y="0" incLanes="low_0" intLanes=""/>
</net>
