<routes>
  <vehicle id="&lt;/script&gt;&lt;b&gt;x" depart="0">
    <route edges="&lt;/script&gt;&lt;b&gt;x"/>
  </vehicle>
</routes>
