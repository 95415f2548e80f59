<routes>
    <trip id="visitor" depart="5" from="2.2-1.2" to="0.1-0.0"/>
</routes>
