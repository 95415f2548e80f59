<?xml version="1.0" encoding="UTF-8"?>

<!-- Two blocks with cycle lanes, made by SUMO's netgenerate. -->

<net version="1.20" junctionCornerDetail="5" limitTurnSpeed="5.50">

    <location netOffset="0.00,0.00" convBoundary="0.00,0.00,280.00,110.00" origBoundary="0.00,0.00,280.00,110.00" projParameter="!"/>

    <edge id=":A0_0" function="internal">
        <lane id=":A0_0_0" index="0" allow="bicycle" speed="7.86" length="14.19" width="1.60" shape="-4.00,4.80 -3.45,0.95 -1.80,-1.80 0.95,-3.45 4.80,-4.00"/>
        <lane id=":A0_0_1" index="1" disallow="pedestrian bicycle" speed="6.91" length="10.32" shape="-1.60,4.80 -1.20,2.00 0.00,0.00 2.00,-1.20 4.80,-1.60"/>
    </edge>
    <edge id=":A0_2" function="internal">
        <lane id=":A0_2_0" index="0" allow="bicycle" speed="2.76" length="1.29" width="1.60" shape="4.80,4.00 4.45,4.05 4.20,4.20 4.05,4.45 4.00,4.80"/>
        <lane id=":A0_2_1" index="1" disallow="pedestrian bicycle" speed="5.11" length="5.16" shape="4.80,1.60 3.40,1.80 2.40,2.40 1.80,3.40 1.60,4.80"/>
    </edge>
    <edge id=":A1_0" function="internal">
        <lane id=":A1_0_0" index="0" allow="bicycle" speed="7.86" length="14.19" width="1.60" shape="4.80,114.00 0.95,113.45 -1.80,111.80 -3.45,109.05 -4.00,105.20"/>
        <lane id=":A1_0_1" index="1" disallow="pedestrian bicycle" speed="6.91" length="10.32" shape="4.80,111.60 2.00,111.20 0.00,110.00 -1.20,108.00 -1.60,105.20"/>
    </edge>
    <edge id=":A1_2" function="internal">
        <lane id=":A1_2_0" index="0" allow="bicycle" speed="2.76" length="1.29" width="1.60" shape="4.00,105.20 4.05,105.55 4.20,105.80 4.45,105.95 4.80,106.00"/>
        <lane id=":A1_2_1" index="1" disallow="pedestrian bicycle" speed="5.11" length="5.16" shape="1.60,105.20 1.80,106.60 2.40,107.60 3.40,108.20 4.80,108.40"/>
    </edge>
    <edge id=":B0_0" function="internal">
        <lane id=":B0_0_0" index="0" allow="bicycle" speed="4.89" length="5.16" width="1.60" shape="136.00,7.20 135.80,5.80 135.20,4.80 134.20,4.20 132.80,4.00"/>
    </edge>
    <edge id=":B0_1" function="internal">
        <lane id=":B0_1_0" index="0" allow="bicycle" speed="8.84" length="18.06" width="1.60" shape="136.00,7.20 136.70,2.30 138.80,-1.20 142.30,-3.30 147.20,-4.00"/>
    </edge>
    <edge id=":B0_2" function="internal">
        <lane id=":B0_2_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="9.03" shape="138.40,7.20 138.05,4.75 137.00,3.00 135.25,1.95 132.80,1.60"/>
    </edge>
    <edge id=":B0_3" function="internal">
        <lane id=":B0_3_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="14.19" shape="138.40,7.20 138.95,3.35 140.60,0.60 143.35,-1.05 147.20,-1.60"/>
    </edge>
    <edge id=":B0_4" function="internal">
        <lane id=":B0_4_0" index="0" allow="bicycle" speed="4.89" length="5.16" width="1.60" shape="147.20,4.00 145.80,4.20 144.80,4.80 144.20,5.80 144.00,7.20"/>
    </edge>
    <edge id=":B0_5" function="internal">
        <lane id=":B0_5_0" index="0" allow="bicycle" speed="11.11" length="14.40" width="1.60" shape="147.20,4.00 132.80,4.00"/>
    </edge>
    <edge id=":B0_6" function="internal">
        <lane id=":B0_6_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="5.17" shape="147.20,1.60 144.75,1.95 143.00,3.00 142.66,3.56"/>
    </edge>
    <edge id=":B0_7" function="internal">
        <lane id=":B0_7_0" index="0" disallow="pedestrian bicycle" speed="11.11" length="14.40" shape="147.20,1.60 132.80,1.60"/>
    </edge>
    <edge id=":B0_12" function="internal">
        <lane id=":B0_12_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="3.86" shape="142.66,3.56 141.95,4.75 141.60,7.20"/>
    </edge>
    <edge id=":B0_8" function="internal">
        <lane id=":B0_8_0" index="0" allow="bicycle" speed="11.11" length="14.40" width="1.60" shape="132.80,-4.00 147.20,-4.00"/>
    </edge>
    <edge id=":B0_9" function="internal">
        <lane id=":B0_9_0" index="0" allow="bicycle" speed="8.84" length="9.23" width="1.60" shape="132.80,-4.00 137.70,-3.30 141.20,-1.20 141.30,-1.03"/>
    </edge>
    <edge id=":B0_10" function="internal">
        <lane id=":B0_10_0" index="0" disallow="pedestrian bicycle" speed="11.11" length="14.40" shape="132.80,-1.60 147.20,-1.60"/>
    </edge>
    <edge id=":B0_11" function="internal">
        <lane id=":B0_11_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="4.07" shape="132.80,-1.60 136.65,-1.05 136.80,-0.96"/>
    </edge>
    <edge id=":B0_13" function="internal">
        <lane id=":B0_13_0" index="0" allow="bicycle" speed="8.84" length="8.84" width="1.60" shape="141.30,-1.03 143.30,2.30 144.00,7.20"/>
    </edge>
    <edge id=":B0_14" function="internal">
        <lane id=":B0_14_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="10.13" shape="136.80,-0.96 139.40,0.60 141.05,3.35 141.60,7.20"/>
    </edge>
    <edge id=":B1_0" function="internal">
        <lane id=":B1_0_0" index="0" allow="bicycle" speed="11.11" length="14.40" width="1.60" shape="147.20,114.00 132.80,114.00"/>
    </edge>
    <edge id=":B1_1" function="internal">
        <lane id=":B1_1_0" index="0" allow="bicycle" speed="8.84" length="9.23" width="1.60" shape="147.20,114.00 142.30,113.30 138.80,111.20 138.70,111.03"/>
    </edge>
    <edge id=":B1_2" function="internal">
        <lane id=":B1_2_0" index="0" disallow="pedestrian bicycle" speed="11.11" length="14.40" shape="147.20,111.60 132.80,111.60"/>
    </edge>
    <edge id=":B1_3" function="internal">
        <lane id=":B1_3_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="4.07" shape="147.20,111.60 143.35,111.05 143.20,110.96"/>
    </edge>
    <edge id=":B1_12" function="internal">
        <lane id=":B1_12_0" index="0" allow="bicycle" speed="8.84" length="8.84" width="1.60" shape="138.70,111.03 136.70,107.70 136.00,102.80"/>
    </edge>
    <edge id=":B1_13" function="internal">
        <lane id=":B1_13_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="10.13" shape="143.20,110.96 140.60,109.40 138.95,106.65 138.40,102.80"/>
    </edge>
    <edge id=":B1_4" function="internal">
        <lane id=":B1_4_0" index="0" allow="bicycle" speed="4.89" length="5.16" width="1.60" shape="144.00,102.80 144.20,104.20 144.80,105.20 145.80,105.80 147.20,106.00"/>
    </edge>
    <edge id=":B1_5" function="internal">
        <lane id=":B1_5_0" index="0" allow="bicycle" speed="8.84" length="18.06" width="1.60" shape="144.00,102.80 143.30,107.70 141.20,111.20 137.70,113.30 132.80,114.00"/>
    </edge>
    <edge id=":B1_6" function="internal">
        <lane id=":B1_6_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="9.03" shape="141.60,102.80 141.95,105.25 143.00,107.00 144.75,108.05 147.20,108.40"/>
    </edge>
    <edge id=":B1_7" function="internal">
        <lane id=":B1_7_0" index="0" disallow="pedestrian bicycle" speed="8.00" length="14.19" shape="141.60,102.80 141.05,106.65 139.40,109.40 136.65,111.05 132.80,111.60"/>
    </edge>
    <edge id=":B1_8" function="internal">
        <lane id=":B1_8_0" index="0" allow="bicycle" speed="4.89" length="5.16" width="1.60" shape="132.80,106.00 134.20,105.80 135.20,105.20 135.80,104.20 136.00,102.80"/>
    </edge>
    <edge id=":B1_9" function="internal">
        <lane id=":B1_9_0" index="0" allow="bicycle" speed="11.11" length="14.40" width="1.60" shape="132.80,106.00 147.20,106.00"/>
    </edge>
    <edge id=":B1_10" function="internal">
        <lane id=":B1_10_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="5.17" shape="132.80,108.40 135.25,108.05 137.00,107.00 137.34,106.44"/>
    </edge>
    <edge id=":B1_11" function="internal">
        <lane id=":B1_11_0" index="0" disallow="pedestrian bicycle" speed="11.11" length="14.40" shape="132.80,108.40 147.20,108.40"/>
    </edge>
    <edge id=":B1_14" function="internal">
        <lane id=":B1_14_0" index="0" disallow="pedestrian bicycle" speed="6.51" length="3.86" shape="137.34,106.44 138.05,105.25 138.40,102.80"/>
    </edge>
    <edge id=":C0_0" function="internal">
        <lane id=":C0_0_0" index="0" allow="bicycle" speed="2.76" length="1.29" width="1.60" shape="276.00,4.80 275.95,4.45 275.80,4.20 275.55,4.05 275.20,4.00"/>
        <lane id=":C0_0_1" index="1" disallow="pedestrian bicycle" speed="5.11" length="5.16" shape="278.40,4.80 278.20,3.40 277.60,2.40 276.60,1.80 275.20,1.60"/>
    </edge>
    <edge id=":C0_2" function="internal">
        <lane id=":C0_2_0" index="0" allow="bicycle" speed="7.86" length="14.19" width="1.60" shape="275.20,-4.00 279.05,-3.45 281.80,-1.80 283.45,0.95 284.00,4.80"/>
        <lane id=":C0_2_1" index="1" disallow="pedestrian bicycle" speed="6.91" length="10.32" shape="275.20,-1.60 278.00,-1.20 280.00,0.00 281.20,2.00 281.60,4.80"/>
    </edge>
    <edge id=":C1_0" function="internal">
        <lane id=":C1_0_0" index="0" allow="bicycle" speed="7.86" length="14.19" width="1.60" shape="284.00,105.20 283.45,109.05 281.80,111.80 279.05,113.45 275.20,114.00"/>
        <lane id=":C1_0_1" index="1" disallow="pedestrian bicycle" speed="6.91" length="10.32" shape="281.60,105.20 281.20,108.00 280.00,110.00 278.00,111.20 275.20,111.60"/>
    </edge>
    <edge id=":C1_2" function="internal">
        <lane id=":C1_2_0" index="0" allow="bicycle" speed="2.76" length="1.29" width="1.60" shape="275.20,106.00 275.55,105.95 275.80,105.80 275.95,105.55 276.00,105.20"/>
        <lane id=":C1_2_1" index="1" disallow="pedestrian bicycle" speed="5.11" length="5.16" shape="275.20,108.40 276.60,108.20 277.60,107.60 278.20,106.60 278.40,105.20"/>
    </edge>

    <edge id="A0A1" from="A0" to="A1" priority="-1">
        <lane id="A0A1_0" index="0" allow="bicycle" speed="11.11" length="100.40" width="1.60" shape="4.00,4.80 4.00,105.20"/>
        <lane id="A0A1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="100.40" shape="1.60,4.80 1.60,105.20"/>
    </edge>
    <edge id="A0B0" from="A0" to="B0" priority="-1">
        <lane id="A0B0_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="4.80,-4.00 132.80,-4.00"/>
        <lane id="A0B0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="4.80,-1.60 132.80,-1.60"/>
    </edge>
    <edge id="A1A0" from="A1" to="A0" priority="-1">
        <lane id="A1A0_0" index="0" allow="bicycle" speed="11.11" length="100.40" width="1.60" shape="-4.00,105.20 -4.00,4.80"/>
        <lane id="A1A0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="100.40" shape="-1.60,105.20 -1.60,4.80"/>
    </edge>
    <edge id="A1B1" from="A1" to="B1" priority="-1">
        <lane id="A1B1_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="4.80,106.00 132.80,106.00"/>
        <lane id="A1B1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="4.80,108.40 132.80,108.40"/>
    </edge>
    <edge id="B0A0" from="B0" to="A0" priority="-1">
        <lane id="B0A0_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="132.80,4.00 4.80,4.00"/>
        <lane id="B0A0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="132.80,1.60 4.80,1.60"/>
    </edge>
    <edge id="B0B1" from="B0" to="B1" priority="-1">
        <lane id="B0B1_0" index="0" allow="bicycle" speed="11.11" length="95.60" width="1.60" shape="144.00,7.20 144.00,102.80"/>
        <lane id="B0B1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="95.60" shape="141.60,7.20 141.60,102.80"/>
    </edge>
    <edge id="B0C0" from="B0" to="C0" priority="-1">
        <lane id="B0C0_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="147.20,-4.00 275.20,-4.00"/>
        <lane id="B0C0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="147.20,-1.60 275.20,-1.60"/>
    </edge>
    <edge id="B1A1" from="B1" to="A1" priority="-1">
        <lane id="B1A1_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="132.80,114.00 4.80,114.00"/>
        <lane id="B1A1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="132.80,111.60 4.80,111.60"/>
    </edge>
    <edge id="B1B0" from="B1" to="B0" priority="-1">
        <lane id="B1B0_0" index="0" allow="bicycle" speed="11.11" length="95.60" width="1.60" shape="136.00,102.80 136.00,7.20"/>
        <lane id="B1B0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="95.60" shape="138.40,102.80 138.40,7.20"/>
    </edge>
    <edge id="B1C1" from="B1" to="C1" priority="-1">
        <lane id="B1C1_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="147.20,106.00 275.20,106.00"/>
        <lane id="B1C1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="147.20,108.40 275.20,108.40"/>
    </edge>
    <edge id="C0B0" from="C0" to="B0" priority="-1">
        <lane id="C0B0_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="275.20,4.00 147.20,4.00"/>
        <lane id="C0B0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="275.20,1.60 147.20,1.60"/>
    </edge>
    <edge id="C0C1" from="C0" to="C1" priority="-1">
        <lane id="C0C1_0" index="0" allow="bicycle" speed="11.11" length="100.40" width="1.60" shape="284.00,4.80 284.00,105.20"/>
        <lane id="C0C1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="100.40" shape="281.60,4.80 281.60,105.20"/>
    </edge>
    <edge id="C1B1" from="C1" to="B1" priority="-1">
        <lane id="C1B1_0" index="0" allow="bicycle" speed="11.11" length="128.00" width="1.60" shape="275.20,114.00 147.20,114.00"/>
        <lane id="C1B1_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="128.00" shape="275.20,111.60 147.20,111.60"/>
    </edge>
    <edge id="C1C0" from="C1" to="C0" priority="-1">
        <lane id="C1C0_0" index="0" allow="bicycle" speed="11.11" length="100.40" width="1.60" shape="276.00,105.20 276.00,4.80"/>
        <lane id="C1C0_1" index="1" disallow="pedestrian bicycle" speed="11.11" length="100.40" shape="278.40,105.20 278.40,4.80"/>
    </edge>

    <junction id="A0" type="priority" x="0.00" y="0.00" incLanes="A1A0_0 A1A0_1 B0A0_0 B0A0_1" intLanes=":A0_0_0 :A0_0_1 :A0_2_0 :A0_2_1" shape="-4.80,4.80 4.80,4.80 4.80,-4.80 1.87,-4.53 -0.53,-3.73 -2.40,-2.40 -3.73,-0.53 -4.53,1.87">
        <request index="0" response="0000" foes="0000" cont="0"/>
        <request index="1" response="0000" foes="0000" cont="0"/>
        <request index="2" response="0000" foes="0000" cont="0"/>
        <request index="3" response="0000" foes="0000" cont="0"/>
    </junction>
    <junction id="A1" type="priority" x="0.00" y="110.00" incLanes="B1A1_0 B1A1_1 A0A1_0 A0A1_1" intLanes=":A1_0_0 :A1_0_1 :A1_2_0 :A1_2_1" shape="4.80,114.80 4.80,105.20 -4.80,105.20 -4.53,108.13 -3.73,110.53 -2.40,112.40 -0.53,113.73 1.87,114.53">
        <request index="0" response="0000" foes="0000" cont="0"/>
        <request index="1" response="0000" foes="0000" cont="0"/>
        <request index="2" response="0000" foes="0000" cont="0"/>
        <request index="3" response="0000" foes="0000" cont="0"/>
    </junction>
    <junction id="B0" type="priority" x="140.00" y="0.00" incLanes="B1B0_0 B1B0_1 C0B0_0 C0B0_1 A0B0_0 A0B0_1" intLanes=":B0_0_0 :B0_1_0 :B0_2_0 :B0_3_0 :B0_4_0 :B0_5_0 :B0_12_0 :B0_7_0 :B0_8_0 :B0_13_0 :B0_10_0 :B0_14_0" shape="135.20,7.20 144.80,7.20 145.07,5.87 145.40,5.40 145.87,5.07 146.47,4.87 147.20,4.80 147.20,-4.80 132.80,-4.80 132.80,4.80 134.13,5.07 134.60,5.40 134.93,5.87 135.13,6.47">
        <request index="0"  response="000000100000" foes="000000100000" cont="0"/>
        <request index="1"  response="111110100000" foes="111110100100" cont="0"/>
        <request index="2"  response="000010100010" foes="000010100010" cont="0"/>
        <request index="3"  response="111010100000" foes="111010100000" cont="0"/>
        <request index="4"  response="000000000000" foes="001000000000" cont="0"/>
        <request index="5"  response="000000000000" foes="101001001111" cont="0"/>
        <request index="6"  response="000000100000" foes="101000100000" cont="1"/>
        <request index="7"  response="000000000000" foes="101000001110" cont="0"/>
        <request index="8"  response="000000000000" foes="000000000010" cont="0"/>
        <request index="9"  response="010011110000" foes="010011111010" cont="1"/>
        <request index="10" response="000000000000" foes="001000001010" cont="0"/>
        <request index="11" response="000011100000" foes="000011101010" cont="1"/>
    </junction>
    <junction id="B1" type="priority" x="140.00" y="110.00" incLanes="C1B1_0 C1B1_1 B0B1_0 B0B1_1 A1B1_0 A1B1_1" intLanes=":B1_0_0 :B1_12_0 :B1_2_0 :B1_13_0 :B1_4_0 :B1_5_0 :B1_6_0 :B1_7_0 :B1_8_0 :B1_9_0 :B1_14_0 :B1_11_0" shape="147.20,114.80 147.20,105.20 145.87,104.93 145.40,104.60 145.07,104.13 144.87,103.53 144.80,102.80 135.20,102.80 134.93,104.13 134.60,104.60 134.13,104.93 133.53,105.13 132.80,105.20 132.80,114.80">
        <request index="0"  response="000000000000" foes="000000100000" cont="0"/>
        <request index="1"  response="111100000100" foes="111110100100" cont="1"/>
        <request index="2"  response="000000000000" foes="000010100010" cont="0"/>
        <request index="3"  response="111000000000" foes="111010100000" cont="1"/>
        <request index="4"  response="001000000000" foes="001000000000" cont="0"/>
        <request index="5"  response="101000001111" foes="101001001111" cont="0"/>
        <request index="6"  response="101000100000" foes="101000100000" cont="0"/>
        <request index="7"  response="101000001110" foes="101000001110" cont="0"/>
        <request index="8"  response="000000000000" foes="000000000010" cont="0"/>
        <request index="9"  response="000000000000" foes="010011111010" cont="0"/>
        <request index="10" response="001000000000" foes="001000001010" cont="1"/>
        <request index="11" response="000000000000" foes="000011101010" cont="0"/>
    </junction>
    <junction id="C0" type="priority" x="280.00" y="0.00" incLanes="C1C0_0 C1C0_1 B0C0_0 B0C0_1" intLanes=":C0_0_0 :C0_0_1 :C0_2_0 :C0_2_1" shape="275.20,4.80 284.80,4.80 284.53,1.87 283.73,-0.53 282.40,-2.40 280.53,-3.73 278.13,-4.53 275.20,-4.80">
        <request index="0" response="0000" foes="0000" cont="0"/>
        <request index="1" response="0000" foes="0000" cont="0"/>
        <request index="2" response="0000" foes="0000" cont="0"/>
        <request index="3" response="0000" foes="0000" cont="0"/>
    </junction>
    <junction id="C1" type="priority" x="280.00" y="110.00" incLanes="C0C1_0 C0C1_1 B1C1_0 B1C1_1" intLanes=":C1_0_0 :C1_0_1 :C1_2_0 :C1_2_1" shape="284.80,105.20 275.20,105.20 275.20,114.80 278.13,114.53 280.53,113.73 282.40,112.40 283.73,110.53 284.53,108.13">
        <request index="0" response="0000" foes="0000" cont="0"/>
        <request index="1" response="0000" foes="0000" cont="0"/>
        <request index="2" response="0000" foes="0000" cont="0"/>
        <request index="3" response="0000" foes="0000" cont="0"/>
    </junction>

    <junction id=":B0_12_0" type="internal" x="142.66" y="3.56" incLanes=":B0_6_0 C0B0_0" intLanes=":B0_5_0 :B0_9_0 :B0_11_0"/>
    <junction id=":B0_13_0" type="internal" x="141.30" y="-1.03" incLanes=":B0_9_0 C0B0_0 C0B0_1" intLanes=":B0_1_0 :B0_3_0 :B0_4_0 :B0_5_0 :B0_6_0 :B0_7_0 :B0_10_0"/>
    <junction id=":B0_14_0" type="internal" x="136.80" y="-0.96" incLanes=":B0_11_0 C0B0_0 C0B0_1" intLanes=":B0_1_0 :B0_3_0 :B0_4_0 :B0_5_0 :B0_6_0 :B0_7_0"/>
    <junction id=":B1_12_0" type="internal" x="138.70" y="111.03" incLanes=":B1_1_0 A1B1_0 A1B1_1" intLanes=":B1_2_0 :B1_5_0 :B1_7_0 :B1_8_0 :B1_9_0 :B1_10_0 :B1_11_0"/>
    <junction id=":B1_13_0" type="internal" x="143.20" y="110.96" incLanes=":B1_3_0 A1B1_0 A1B1_1" intLanes=":B1_5_0 :B1_7_0 :B1_8_0 :B1_9_0 :B1_10_0 :B1_11_0"/>
    <junction id=":B1_14_0" type="internal" x="137.34" y="106.44" incLanes=":B1_10_0 A1B1_0" intLanes=":B1_1_0 :B1_3_0 :B1_9_0"/>

    <connection from="A0A1" to="A1B1" fromLane="0" toLane="0" via=":A1_2_0" dir="r" state="M"/>
    <connection from="A0A1" to="A1B1" fromLane="1" toLane="1" via=":A1_2_1" dir="r" state="M"/>
    <connection from="A0B0" to="B0C0" fromLane="0" toLane="0" via=":B0_8_0" dir="s" state="M"/>
    <connection from="A0B0" to="B0B1" fromLane="0" toLane="0" via=":B0_9_0" dir="l" state="m"/>
    <connection from="A0B0" to="B0C0" fromLane="1" toLane="1" via=":B0_10_0" dir="s" state="M"/>
    <connection from="A0B0" to="B0B1" fromLane="1" toLane="1" via=":B0_11_0" dir="l" state="m"/>
    <connection from="A1A0" to="A0B0" fromLane="0" toLane="0" via=":A0_0_0" dir="l" state="M"/>
    <connection from="A1A0" to="A0B0" fromLane="1" toLane="1" via=":A0_0_1" dir="l" state="M"/>
    <connection from="A1B1" to="B1B0" fromLane="0" toLane="0" via=":B1_8_0" dir="r" state="M"/>
    <connection from="A1B1" to="B1C1" fromLane="0" toLane="0" via=":B1_9_0" dir="s" state="M"/>
    <connection from="A1B1" to="B1B0" fromLane="1" toLane="1" via=":B1_10_0" dir="r" state="m"/>
    <connection from="A1B1" to="B1C1" fromLane="1" toLane="1" via=":B1_11_0" dir="s" state="M"/>
    <connection from="B0A0" to="A0A1" fromLane="0" toLane="0" via=":A0_2_0" dir="r" state="M"/>
    <connection from="B0A0" to="A0A1" fromLane="1" toLane="1" via=":A0_2_1" dir="r" state="M"/>
    <connection from="B0B1" to="B1C1" fromLane="0" toLane="0" via=":B1_4_0" dir="r" state="m"/>
    <connection from="B0B1" to="B1A1" fromLane="0" toLane="0" via=":B1_5_0" dir="l" state="m"/>
    <connection from="B0B1" to="B1C1" fromLane="1" toLane="1" via=":B1_6_0" dir="r" state="m"/>
    <connection from="B0B1" to="B1A1" fromLane="1" toLane="1" via=":B1_7_0" dir="l" state="m"/>
    <connection from="B0C0" to="C0C1" fromLane="0" toLane="0" via=":C0_2_0" dir="l" state="M"/>
    <connection from="B0C0" to="C0C1" fromLane="1" toLane="1" via=":C0_2_1" dir="l" state="M"/>
    <connection from="B1A1" to="A1A0" fromLane="0" toLane="0" via=":A1_0_0" dir="l" state="M"/>
    <connection from="B1A1" to="A1A0" fromLane="1" toLane="1" via=":A1_0_1" dir="l" state="M"/>
    <connection from="B1B0" to="B0A0" fromLane="0" toLane="0" via=":B0_0_0" dir="r" state="m"/>
    <connection from="B1B0" to="B0C0" fromLane="0" toLane="0" via=":B0_1_0" dir="l" state="m"/>
    <connection from="B1B0" to="B0A0" fromLane="1" toLane="1" via=":B0_2_0" dir="r" state="m"/>
    <connection from="B1B0" to="B0C0" fromLane="1" toLane="1" via=":B0_3_0" dir="l" state="m"/>
    <connection from="B1C1" to="C1C0" fromLane="0" toLane="0" via=":C1_2_0" dir="r" state="M"/>
    <connection from="B1C1" to="C1C0" fromLane="1" toLane="1" via=":C1_2_1" dir="r" state="M"/>
    <connection from="C0B0" to="B0B1" fromLane="0" toLane="0" via=":B0_4_0" dir="r" state="M"/>
    <connection from="C0B0" to="B0A0" fromLane="0" toLane="0" via=":B0_5_0" dir="s" state="M"/>
    <connection from="C0B0" to="B0B1" fromLane="1" toLane="1" via=":B0_6_0" dir="r" state="m"/>
    <connection from="C0B0" to="B0A0" fromLane="1" toLane="1" via=":B0_7_0" dir="s" state="M"/>
    <connection from="C0C1" to="C1B1" fromLane="0" toLane="0" via=":C1_0_0" dir="l" state="M"/>
    <connection from="C0C1" to="C1B1" fromLane="1" toLane="1" via=":C1_0_1" dir="l" state="M"/>
    <connection from="C1B1" to="B1A1" fromLane="0" toLane="0" via=":B1_0_0" dir="s" state="M"/>
    <connection from="C1B1" to="B1B0" fromLane="0" toLane="0" via=":B1_1_0" dir="l" state="m"/>
    <connection from="C1B1" to="B1A1" fromLane="1" toLane="1" via=":B1_2_0" dir="s" state="M"/>
    <connection from="C1B1" to="B1B0" fromLane="1" toLane="1" via=":B1_3_0" dir="l" state="m"/>
    <connection from="C1C0" to="C0B0" fromLane="0" toLane="0" via=":C0_0_0" dir="r" state="M"/>
    <connection from="C1C0" to="C0B0" fromLane="1" toLane="1" via=":C0_0_1" dir="r" state="M"/>

    <connection from=":A0_0" to="A0B0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A0_0" to="A0B0" fromLane="1" toLane="1" dir="l" state="M"/>
    <connection from=":A0_2" to="A0A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A0_2" to="A0A1" fromLane="1" toLane="1" dir="r" state="M"/>
    <connection from=":A1_0" to="A1A0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A1_0" to="A1A0" fromLane="1" toLane="1" dir="l" state="M"/>
    <connection from=":A1_2" to="A1B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_2" to="A1B1" fromLane="1" toLane="1" dir="r" state="M"/>
    <connection from=":B0_0" to="B0A0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_1" to="B0C0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B0_2" to="B0A0" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B0_3" to="B0C0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_4" to="B0B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_5" to="B0A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_6" to="B0B1" fromLane="0" toLane="1" via=":B0_12_0" dir="r" state="m"/>
    <connection from=":B0_12" to="B0B1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B0_7" to="B0A0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B0_8" to="B0C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_9" to="B0B1" fromLane="0" toLane="0" via=":B0_13_0" dir="l" state="m"/>
    <connection from=":B0_13" to="B0B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B0_10" to="B0C0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B0_11" to="B0B1" fromLane="0" toLane="1" via=":B0_14_0" dir="l" state="m"/>
    <connection from=":B0_14" to="B0B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_0" to="B1A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_1" to="B1B0" fromLane="0" toLane="0" via=":B1_12_0" dir="l" state="m"/>
    <connection from=":B1_12" to="B1B0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_2" to="B1A1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B1_3" to="B1B0" fromLane="0" toLane="1" via=":B1_13_0" dir="l" state="m"/>
    <connection from=":B1_13" to="B1B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_4" to="B1C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_5" to="B1A1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_6" to="B1C1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B1_7" to="B1A1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_8" to="B1B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_9" to="B1C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_10" to="B1B0" fromLane="0" toLane="1" via=":B1_14_0" dir="r" state="m"/>
    <connection from=":B1_14" to="B1B0" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B1_11" to="B1C1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":C0_0" to="C0B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_0" to="C0B0" fromLane="1" toLane="1" dir="r" state="M"/>
    <connection from=":C0_2" to="C0C1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C0_2" to="C0C1" fromLane="1" toLane="1" dir="l" state="M"/>
    <connection from=":C1_0" to="C1B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C1_0" to="C1B1" fromLane="1" toLane="1" dir="l" state="M"/>
    <connection from=":C1_2" to="C1C0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_2" to="C1C0" fromLane="1" toLane="1" dir="r" state="M"/>

</net>
