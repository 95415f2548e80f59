<net version="1.20">
  <edge id="&lt;/script&gt;&lt;b&gt;x" from="a" to="b">
    <lane id="&lt;/script&gt;&lt;b&gt;x_0" index="0" speed="13.89" length="400" shape="512000.25,5634000.5 512400.25,5634000.5"/>
  </edge>
  <junction id="a" type="dead_end" x="512000.25" y="5634000.5" incLanes="" intLanes=""/>
  <junction id="b" type="dead_end" x="512400.25" y="5634000.5" incLanes="&lt;/script&gt;&lt;b&gt;x_0" intLanes=""/>
</net>
