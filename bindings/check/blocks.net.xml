<?xml version="1.0" encoding="UTF-8"?>

<!-- Two blocks with sidewalks, crossings and one set of lights, from SUMO's netgenerate. -->

<net version="1.20" junctionCornerDetail="5" walkingareas="true" limitTurnSpeed="5.50">

    <location netOffset="0.00,0.00" convBoundary="0.00,0.00,240.00,120.00" origBoundary="0.00,0.00,240.00,120.00" projParameter="!"/>

    <edge id=":A0_0" function="internal">
        <lane id=":A0_0_0" index="0" disallow="pedestrian" speed="7.10" length="10.97" shape="-1.60,5.20 -1.18,2.23 0.10,0.10 2.22,-1.17 5.20,-1.60"/>
    </edge>
    <edge id=":A0_1" function="internal">
        <lane id=":A0_1_0" index="0" disallow="pedestrian" speed="5.37" length="5.81" shape="5.20,1.60 3.62,1.82 2.50,2.50 1.82,3.62 1.60,5.20"/>
    </edge>
    <edge id=":A0_c0" function="crossing" crossingEdges="A0A1 A1A0">
        <lane id=":A0_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="3.20,3.20 -3.20,3.20" outlineShape="3.20,5.20 -3.20,5.20 -4.64,1.20 -4.91,2.02 -5.20,5.20 -3.20,5.20 -3.20,1.20 3.20,1.20 5.20,3.20 4.59,3.26 4.09,3.42 3.70,3.70 3.42,4.09 3.26,4.59"/>
    </edge>
    <edge id=":A0_w0" function="walkingarea">
        <lane id=":A0_w0_0" index="0" allow="pedestrian" speed="2.78" length="8.91" width="4.00" shape="5.20,-3.20 5.20,-5.20 2.02,-4.91 -0.58,-4.04 -2.60,-2.60 -4.04,-0.58 -4.91,2.02 -5.20,5.20 -3.20,5.20 -2.97,2.63 -2.27,0.53 -1.10,-1.10 0.53,-2.27 2.63,-2.97"/>
    </edge>
    <edge id=":A0_w1" function="walkingarea">
        <lane id=":A0_w1_0" index="0" allow="pedestrian" speed="2.78" length="1.96" width="4.00" shape="3.20,5.20 5.20,5.20 5.20,3.20 4.59,3.26 4.09,3.42 3.70,3.70 3.42,4.09 3.26,4.59"/>
    </edge>
    <edge id=":A1_0" function="internal">
        <lane id=":A1_0_0" index="0" disallow="pedestrian" speed="7.10" length="10.97" shape="5.20,121.60 2.22,121.17 0.10,119.90 -1.17,117.78 -1.60,114.80"/>
    </edge>
    <edge id=":A1_1" function="internal">
        <lane id=":A1_1_0" index="0" disallow="pedestrian" speed="5.37" length="5.81" shape="1.60,114.80 1.82,116.38 2.50,117.50 3.62,118.18 5.20,118.40"/>
    </edge>
    <edge id=":A1_c0" function="crossing" crossingEdges="A1B1 B1A1">
        <lane id=":A1_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="3.20,116.80 3.20,123.20" outlineShape="5.20,116.70 5.20,123.30 1.20,124.64 2.02,124.91 5.20,125.20 5.20,123.20 1.20,123.20 1.20,116.80 3.20,114.80 3.26,115.41 3.42,115.91 3.70,116.30 4.09,116.58 4.59,116.74"/>
    </edge>
    <edge id=":A1_w0" function="walkingarea">
        <lane id=":A1_w0_0" index="0" allow="pedestrian" speed="2.78" length="8.91" width="4.00" shape="-3.20,114.80 -5.20,114.80 -4.91,117.98 -4.04,120.58 -2.60,122.60 -0.58,124.04 2.02,124.91 5.20,125.20 5.20,123.20 2.63,122.97 0.53,122.27 -1.10,121.10 -2.27,119.47 -2.97,117.37"/>
    </edge>
    <edge id=":A1_w1" function="walkingarea">
        <lane id=":A1_w1_0" index="0" allow="pedestrian" speed="2.78" length="1.96" width="4.00" shape="5.20,116.80 5.20,114.80 3.20,114.80 3.26,115.41 3.42,115.91 3.70,116.30 4.09,116.58 4.59,116.74"/>
    </edge>
    <edge id=":B0_0" function="internal">
        <lane id=":B0_0_0" index="0" disallow="pedestrian" speed="6.51" length="9.03" shape="118.40,7.20 118.05,4.75 117.00,3.00 115.25,1.95 112.80,1.60"/>
    </edge>
    <edge id=":B0_1" function="internal">
        <lane id=":B0_1_0" index="0" disallow="pedestrian" speed="8.00" length="14.19" shape="118.40,7.20 118.95,3.35 120.60,0.60 123.35,-1.05 127.20,-1.60"/>
    </edge>
    <edge id=":B0_2" function="internal">
        <lane id=":B0_2_0" index="0" disallow="pedestrian" speed="6.51" length="9.03" shape="127.20,1.60 124.75,1.95 123.00,3.00 121.95,4.75 121.60,7.20"/>
    </edge>
    <edge id=":B0_3" function="internal">
        <lane id=":B0_3_0" index="0" disallow="pedestrian" speed="13.89" length="14.40" shape="127.20,1.60 112.80,1.60"/>
    </edge>
    <edge id=":B0_4" function="internal">
        <lane id=":B0_4_0" index="0" disallow="pedestrian" speed="13.89" length="14.40" shape="112.80,-1.60 127.20,-1.60"/>
    </edge>
    <edge id=":B0_5" function="internal">
        <lane id=":B0_5_0" index="0" disallow="pedestrian" speed="8.00" length="14.19" shape="112.80,-1.60 116.65,-1.05 119.40,0.60 121.05,3.35 121.60,7.20"/>
    </edge>
    <edge id=":B0_c0" function="crossing" crossingEdges="B0B1 B1B0">
        <lane id=":B0_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="123.20,5.20 116.80,5.20" outlineShape="123.30,7.20 116.70,7.20 112.80,3.20 112.80,5.20 114.80,7.20 116.80,7.20 112.80,3.20 127.20,3.20 125.98,3.31 124.98,3.64 124.20,4.20 123.64,4.98 123.31,5.98"/>
    </edge>
    <edge id=":B0_c1" function="crossing" crossingEdges="B0C0 C0B0">
        <lane id=":B0_c1_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="125.20,-3.20 125.20,3.20" outlineShape="127.20,-3.20 127.20,3.20 125.98,3.31 124.98,3.64 124.20,4.20 123.64,4.98 123.53,5.31 123.20,3.20 123.20,-3.20"/>
    </edge>
    <edge id=":B0_c2" function="crossing" crossingEdges="B0A0 A0B0">
        <lane id=":B0_c2_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="114.80,3.20 114.80,-3.20" outlineShape="112.80,3.20 112.80,-3.20 116.80,-5.20 112.80,-5.20 112.80,-3.20 116.80,-3.20 116.80,3.20 116.47,5.31 116.36,4.98 115.80,4.20 115.02,3.64 114.02,3.31"/>
    </edge>
    <edge id=":B0_w0" function="walkingarea">
        <lane id=":B0_w0_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="112.80,3.20 112.80,5.20 114.80,7.20 116.80,7.20 116.69,5.98 116.36,4.98 115.80,4.20 115.02,3.64 114.02,3.31"/>
    </edge>
    <edge id=":B0_w1" function="walkingarea">
        <lane id=":B0_w1_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="123.20,7.20 125.20,7.20 127.20,5.20 127.20,3.20 125.98,3.31 124.98,3.64 124.20,4.20 123.64,4.98 123.31,5.98"/>
    </edge>
    <edge id=":B0_w2" function="walkingarea">
        <lane id=":B0_w2_0" index="0" allow="pedestrian" speed="2.78" length="9.03" width="4.00" shape="123.20,-3.20 127.20,-3.20 127.20,-5.20 112.80,-5.20 112.80,-3.20 116.80,-3.20"/>
    </edge>
    <edge id=":B1_0" function="internal">
        <lane id=":B1_0_0" index="0" disallow="pedestrian" speed="13.89" length="14.40" shape="127.20,121.60 112.80,121.60"/>
    </edge>
    <edge id=":B1_1" function="internal">
        <lane id=":B1_1_0" index="0" disallow="pedestrian" speed="8.00" length="14.19" shape="127.20,121.60 123.35,121.05 120.60,119.40 118.95,116.65 118.40,112.80"/>
    </edge>
    <edge id=":B1_2" function="internal">
        <lane id=":B1_2_0" index="0" disallow="pedestrian" speed="6.51" length="9.03" shape="121.60,112.80 121.95,115.25 123.00,117.00 124.75,118.05 127.20,118.40"/>
    </edge>
    <edge id=":B1_3" function="internal">
        <lane id=":B1_3_0" index="0" disallow="pedestrian" speed="8.00" length="14.19" shape="121.60,112.80 121.05,116.65 119.40,119.40 116.65,121.05 112.80,121.60"/>
    </edge>
    <edge id=":B1_4" function="internal">
        <lane id=":B1_4_0" index="0" disallow="pedestrian" speed="6.51" length="9.03" shape="112.80,118.40 115.25,118.05 117.00,117.00 118.05,115.25 118.40,112.80"/>
    </edge>
    <edge id=":B1_5" function="internal">
        <lane id=":B1_5_0" index="0" disallow="pedestrian" speed="13.89" length="14.40" shape="112.80,118.40 127.20,118.40"/>
    </edge>
    <edge id=":B1_c0" function="crossing" crossingEdges="B1C1 C1B1">
        <lane id=":B1_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="125.20,116.80 125.20,123.20" outlineShape="127.20,116.70 127.20,123.30 123.20,123.20 123.20,116.80 123.53,114.69 123.64,115.02 124.20,115.80 124.98,116.36 125.98,116.69"/>
    </edge>
    <edge id=":B1_c1" function="crossing" crossingEdges="B1B0 B0B1">
        <lane id=":B1_c1_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="116.80,114.80 123.20,114.80" outlineShape="116.70,112.80 123.30,112.80 123.31,114.02 123.64,115.02 124.20,115.80 124.98,116.36 125.31,116.47 123.20,116.80 116.80,116.80 114.69,116.47 115.02,116.36 115.80,115.80 116.36,115.02 116.69,114.02"/>
    </edge>
    <edge id=":B1_c2" function="crossing" crossingEdges="B1A1 A1B1">
        <lane id=":B1_c2_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="114.80,123.20 114.80,116.80" outlineShape="112.80,123.30 112.80,116.70 114.02,116.69 115.02,116.36 115.80,115.80 116.36,115.02 116.47,114.69 116.80,116.80 116.80,123.20"/>
    </edge>
    <edge id=":B1_w0" function="walkingarea">
        <lane id=":B1_w0_0" index="0" allow="pedestrian" speed="2.78" length="9.03" width="4.00" shape="116.80,123.20 112.80,123.20 112.80,125.20 127.20,125.20 127.20,123.20 123.20,123.20"/>
    </edge>
    <edge id=":B1_w1" function="walkingarea">
        <lane id=":B1_w1_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="127.20,116.80 127.20,114.80 125.20,112.80 123.20,112.80 123.31,114.02 123.64,115.02 124.20,115.80 124.98,116.36 125.98,116.69"/>
    </edge>
    <edge id=":B1_w2" function="walkingarea">
        <lane id=":B1_w2_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="116.80,112.80 114.80,112.80 112.80,114.80 112.80,116.80 114.02,116.69 115.02,116.36 115.80,115.80 116.36,115.02 116.69,114.02"/>
    </edge>
    <edge id=":C0_0" function="internal">
        <lane id=":C0_0_0" index="0" disallow="pedestrian" speed="5.37" length="5.81" shape="238.40,5.20 238.18,3.62 237.50,2.50 236.38,1.83 234.80,1.60"/>
    </edge>
    <edge id=":C0_1" function="internal">
        <lane id=":C0_1_0" index="0" disallow="pedestrian" speed="7.10" length="10.97" shape="234.80,-1.60 237.78,-1.18 239.90,0.10 241.18,2.22 241.60,5.20"/>
    </edge>
    <edge id=":C0_c0" function="crossing" crossingEdges="C0C1 C1C0">
        <lane id=":C0_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="243.20,3.20 236.80,3.20" outlineShape="243.30,5.20 236.70,5.20 234.80,3.20 234.80,5.20 236.80,5.20 236.80,1.20 243.20,1.20 244.64,1.20 244.04,-0.58 242.60,-2.60 240.58,-4.04 237.98,-4.91 234.80,-5.20 234.80,-3.20 237.37,-2.97 239.47,-2.27 241.10,-1.10 242.27,0.53 242.97,2.63"/>
    </edge>
    <edge id=":C0_w0" function="walkingarea">
        <lane id=":C0_w0_0" index="0" allow="pedestrian" speed="2.78" length="1.96" width="4.00" shape="234.80,3.20 234.80,5.20 236.80,5.20 236.74,4.59 236.58,4.09 236.30,3.70 235.91,3.42 235.41,3.26"/>
    </edge>
    <edge id=":C0_w1" function="walkingarea">
        <lane id=":C0_w1_0" index="0" allow="pedestrian" speed="2.78" length="8.91" width="4.00" shape="243.20,5.20 245.20,5.20 244.91,2.02 244.04,-0.58 242.60,-2.60 240.58,-4.04 237.98,-4.91 234.80,-5.20 234.80,-3.20 237.37,-2.97 239.47,-2.27 241.10,-1.10 242.27,0.53 242.97,2.63"/>
    </edge>
    <edge id=":C1_0" function="internal">
        <lane id=":C1_0_0" index="0" disallow="pedestrian" speed="7.10" length="10.97" shape="241.60,114.80 241.18,117.77 239.90,119.90 237.78,121.17 234.80,121.60"/>
    </edge>
    <edge id=":C1_1" function="internal">
        <lane id=":C1_1_0" index="0" disallow="pedestrian" speed="5.37" length="5.81" shape="234.80,118.40 236.38,118.18 237.50,117.50 238.18,116.38 238.40,114.80"/>
    </edge>
    <edge id=":C1_c0" function="crossing" crossingEdges="C1C0 C0C1">
        <lane id=":C1_c0_0" index="0" allow="pedestrian" speed="2.78" length="6.40" width="4.00" shape="236.80,116.80 243.20,116.80" outlineShape="236.70,114.80 243.30,114.80 244.64,118.80 244.91,117.98 245.20,114.80 243.20,114.80 243.20,118.80 236.80,118.80 234.80,116.80 235.41,116.74 235.91,116.58 236.30,116.30 236.58,115.91 236.74,115.41"/>
    </edge>
    <edge id=":C1_w0" function="walkingarea">
        <lane id=":C1_w0_0" index="0" allow="pedestrian" speed="2.78" length="8.91" width="4.00" shape="234.80,123.20 234.80,125.20 237.98,124.91 240.58,124.04 242.60,122.60 244.04,120.58 244.91,117.98 245.20,114.80 243.20,114.80 242.97,117.37 242.27,119.47 241.10,121.10 239.47,122.27 237.37,122.97"/>
    </edge>
    <edge id=":C1_w1" function="walkingarea">
        <lane id=":C1_w1_0" index="0" allow="pedestrian" speed="2.78" length="1.96" width="4.00" shape="236.80,114.80 234.80,114.80 234.80,116.80 235.41,116.74 235.91,116.58 236.30,116.30 236.58,115.91 236.74,115.41"/>
    </edge>

    <edge id="A0A1" from="A0" to="A1" priority="-1">
        <lane id="A0A1_0" index="0" allow="pedestrian" speed="13.89" length="109.60" width="2.00" shape="4.20,5.20 4.20,114.80"/>
        <lane id="A0A1_1" index="1" disallow="pedestrian" speed="13.89" length="109.60" shape="1.60,5.20 1.60,114.80"/>
    </edge>
    <edge id="A0B0" from="A0" to="B0" priority="-1">
        <lane id="A0B0_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="5.20,-4.20 112.80,-4.20"/>
        <lane id="A0B0_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="5.20,-1.60 112.80,-1.60"/>
    </edge>
    <edge id="A1A0" from="A1" to="A0" priority="-1">
        <lane id="A1A0_0" index="0" allow="pedestrian" speed="13.89" length="109.60" width="2.00" shape="-4.20,114.80 -4.20,5.20"/>
        <lane id="A1A0_1" index="1" disallow="pedestrian" speed="13.89" length="109.60" shape="-1.60,114.80 -1.60,5.20"/>
    </edge>
    <edge id="A1B1" from="A1" to="B1" priority="-1">
        <lane id="A1B1_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="5.20,115.80 112.80,115.80"/>
        <lane id="A1B1_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="5.20,118.40 112.80,118.40"/>
    </edge>
    <edge id="B0A0" from="B0" to="A0" priority="-1">
        <lane id="B0A0_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="112.80,4.20 5.20,4.20"/>
        <lane id="B0A0_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="112.80,1.60 5.20,1.60"/>
    </edge>
    <edge id="B0B1" from="B0" to="B1" priority="-1">
        <lane id="B0B1_0" index="0" allow="pedestrian" speed="13.89" length="105.60" width="2.00" shape="124.20,7.20 124.20,112.80"/>
        <lane id="B0B1_1" index="1" disallow="pedestrian" speed="13.89" length="105.60" shape="121.60,7.20 121.60,112.80"/>
    </edge>
    <edge id="B0C0" from="B0" to="C0" priority="-1">
        <lane id="B0C0_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="127.20,-4.20 234.80,-4.20"/>
        <lane id="B0C0_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="127.20,-1.60 234.80,-1.60"/>
    </edge>
    <edge id="B1A1" from="B1" to="A1" priority="-1">
        <lane id="B1A1_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="112.80,124.20 5.20,124.20"/>
        <lane id="B1A1_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="112.80,121.60 5.20,121.60"/>
    </edge>
    <edge id="B1B0" from="B1" to="B0" priority="-1">
        <lane id="B1B0_0" index="0" allow="pedestrian" speed="13.89" length="105.60" width="2.00" shape="115.80,112.80 115.80,7.20"/>
        <lane id="B1B0_1" index="1" disallow="pedestrian" speed="13.89" length="105.60" shape="118.40,112.80 118.40,7.20"/>
    </edge>
    <edge id="B1C1" from="B1" to="C1" priority="-1">
        <lane id="B1C1_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="127.20,115.80 234.80,115.80"/>
        <lane id="B1C1_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="127.20,118.40 234.80,118.40"/>
    </edge>
    <edge id="C0B0" from="C0" to="B0" priority="-1">
        <lane id="C0B0_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="234.80,4.20 127.20,4.20"/>
        <lane id="C0B0_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="234.80,1.60 127.20,1.60"/>
    </edge>
    <edge id="C0C1" from="C0" to="C1" priority="-1">
        <lane id="C0C1_0" index="0" allow="pedestrian" speed="13.89" length="109.60" width="2.00" shape="244.20,5.20 244.20,114.80"/>
        <lane id="C0C1_1" index="1" disallow="pedestrian" speed="13.89" length="109.60" shape="241.60,5.20 241.60,114.80"/>
    </edge>
    <edge id="C1B1" from="C1" to="B1" priority="-1">
        <lane id="C1B1_0" index="0" allow="pedestrian" speed="13.89" length="107.60" width="2.00" shape="234.80,124.20 127.20,124.20"/>
        <lane id="C1B1_1" index="1" disallow="pedestrian" speed="13.89" length="107.60" shape="234.80,121.60 127.20,121.60"/>
    </edge>
    <edge id="C1C0" from="C1" to="C0" priority="-1">
        <lane id="C1C0_0" index="0" allow="pedestrian" speed="13.89" length="109.60" width="2.00" shape="235.80,114.80 235.80,5.20"/>
        <lane id="C1C0_1" index="1" disallow="pedestrian" speed="13.89" length="109.60" shape="238.40,114.80 238.40,5.20"/>
    </edge>

    <tlLogic id="B0" type="static" programID="0" offset="0">
        <phase duration="37" state="rrgGGgGrr"/>
        <phase duration="5"  state="rrgGGgrrr"/>
        <phase duration="3"  state="rryyyyrrr"/>
        <phase duration="37" state="ggrrrrrGG"/>
        <phase duration="5"  state="ggrrrrrrr"/>
        <phase duration="3"  state="yyrrrrrrr"/>
    </tlLogic>

    <junction id="A0" type="priority" x="0.00" y="0.00" incLanes="A1A0_0 A1A0_1 B0A0_0 B0A0_1 :A0_w1_0" intLanes=":A0_0_0 :A0_1_0 :A0_c0_0" shape="-5.20,5.20 5.20,5.20 5.20,-5.20 2.02,-4.91 -0.58,-4.04 -2.60,-2.60 -4.04,-0.58 -4.91,2.02">
        <request index="0" response="000" foes="100" cont="0"/>
        <request index="1" response="100" foes="100" cont="0"/>
        <request index="2" response="001" foes="011" cont="0"/>
    </junction>
    <junction id="A1" type="priority" x="0.00" y="120.00" incLanes="B1A1_0 B1A1_1 A0A1_0 A0A1_1 :A1_w1_0" intLanes=":A1_0_0 :A1_1_0 :A1_c0_0" shape="5.20,125.20 5.20,114.80 -5.20,114.80 -4.91,117.98 -4.04,120.58 -2.60,122.60 -0.58,124.04 2.02,124.91">
        <request index="0" response="000" foes="100" cont="0"/>
        <request index="1" response="100" foes="100" cont="0"/>
        <request index="2" response="001" foes="011" cont="0"/>
    </junction>
    <junction id="B0" type="traffic_light" x="120.00" y="0.00" incLanes="B1B0_0 B1B0_1 C0B0_0 C0B0_1 A0B0_0 A0B0_1 :B0_w1_0 :B0_w2_0 :B0_w0_0" intLanes=":B0_0_0 :B0_1_0 :B0_2_0 :B0_3_0 :B0_4_0 :B0_5_0 :B0_c0_0 :B0_c1_0 :B0_c2_0" shape="114.80,7.20 125.20,7.20 125.42,6.09 125.70,5.70 126.09,5.42 126.59,5.26 127.20,5.20 127.20,-5.20 112.80,-5.20 112.80,5.20 113.91,5.42 114.30,5.70 114.58,6.09 114.74,6.59">
        <request index="0" response="101001000" foes="101001000" cont="0"/>
        <request index="1" response="011111000" foes="011111000" cont="0"/>
        <request index="2" response="011000000" foes="011100000" cont="0"/>
        <request index="3" response="110000000" foes="110100011" cont="0"/>
        <request index="4" response="110000000" foes="110000010" cont="0"/>
        <request index="5" response="101001100" foes="101001110" cont="0"/>
        <request index="6" response="000000000" foes="000100111" cont="0"/>
        <request index="7" response="000000000" foes="000011110" cont="0"/>
        <request index="8" response="000000000" foes="000111001" cont="0"/>
    </junction>
    <junction id="B1" type="priority" x="120.00" y="120.00" incLanes="C1B1_0 C1B1_1 B0B1_0 B0B1_1 A1B1_0 A1B1_1 :B1_w1_0 :B1_w2_0 :B1_w0_0" intLanes=":B1_0_0 :B1_1_0 :B1_2_0 :B1_3_0 :B1_4_0 :B1_5_0 :B1_c0_0 :B1_c1_0 :B1_c2_0" shape="127.20,125.20 127.20,114.80 126.09,114.58 125.70,114.30 125.42,113.91 125.26,113.41 125.20,112.80 114.80,112.80 114.58,113.91 114.30,114.30 113.91,114.58 113.41,114.74 112.80,114.80 112.80,125.20">
        <request index="0" response="000000000" foes="101001000" cont="0"/>
        <request index="1" response="010110000" foes="011111000" cont="0"/>
        <request index="2" response="001100000" foes="011100000" cont="0"/>
        <request index="3" response="100100011" foes="110100011" cont="0"/>
        <request index="4" response="010000000" foes="110000010" cont="0"/>
        <request index="5" response="000000000" foes="101001110" cont="0"/>
        <request index="6" response="000100011" foes="000100111" cont="0"/>
        <request index="7" response="000001100" foes="000011110" cont="0"/>
        <request index="8" response="000110001" foes="000111001" cont="0"/>
    </junction>
    <junction id="C0" type="priority" x="240.00" y="0.00" incLanes="C1C0_0 C1C0_1 B0C0_0 B0C0_1 :C0_w1_0" intLanes=":C0_0_0 :C0_1_0 :C0_c0_0" shape="234.80,5.20 245.20,5.20 244.91,2.02 244.04,-0.58 242.60,-2.60 240.58,-4.04 237.98,-4.91 234.80,-5.20">
        <request index="0" response="000" foes="100" cont="0"/>
        <request index="1" response="100" foes="100" cont="0"/>
        <request index="2" response="001" foes="011" cont="0"/>
    </junction>
    <junction id="C1" type="priority" x="240.00" y="120.00" incLanes="C0C1_0 C0C1_1 B1C1_0 B1C1_1 :C1_w1_0" intLanes=":C1_0_0 :C1_1_0 :C1_c0_0" shape="245.20,114.80 234.80,114.80 234.80,125.20 237.98,124.91 240.58,124.04 242.60,122.60 244.04,120.58 244.91,117.98">
        <request index="0" response="000" foes="100" cont="0"/>
        <request index="1" response="100" foes="100" cont="0"/>
        <request index="2" response="001" foes="011" cont="0"/>
    </junction>

    <connection from="A0A1" to="A1B1" fromLane="1" toLane="1" via=":A1_1_0" dir="r" state="m"/>
    <connection from="A0B0" to="B0C0" fromLane="1" toLane="1" via=":B0_4_0" tl="B0" linkIndex="4" dir="s" state="o"/>
    <connection from="A0B0" to="B0B1" fromLane="1" toLane="1" via=":B0_5_0" tl="B0" linkIndex="5" dir="l" state="o"/>
    <connection from="A1A0" to="A0B0" fromLane="1" toLane="1" via=":A0_0_0" dir="l" state="M"/>
    <connection from="A1B1" to="B1B0" fromLane="1" toLane="1" via=":B1_4_0" dir="r" state="m"/>
    <connection from="A1B1" to="B1C1" fromLane="1" toLane="1" via=":B1_5_0" dir="s" state="M"/>
    <connection from="B0A0" to="A0A1" fromLane="1" toLane="1" via=":A0_1_0" dir="r" state="m"/>
    <connection from="B0B1" to="B1C1" fromLane="1" toLane="1" via=":B1_2_0" dir="r" state="m"/>
    <connection from="B0B1" to="B1A1" fromLane="1" toLane="1" via=":B1_3_0" dir="l" state="m"/>
    <connection from="B0C0" to="C0C1" fromLane="1" toLane="1" via=":C0_1_0" dir="l" state="m"/>
    <connection from="B1A1" to="A1A0" fromLane="1" toLane="1" via=":A1_0_0" dir="l" state="M"/>
    <connection from="B1B0" to="B0A0" fromLane="1" toLane="1" via=":B0_0_0" tl="B0" linkIndex="0" dir="r" state="o"/>
    <connection from="B1B0" to="B0C0" fromLane="1" toLane="1" via=":B0_1_0" tl="B0" linkIndex="1" dir="l" state="o"/>
    <connection from="B1C1" to="C1C0" fromLane="1" toLane="1" via=":C1_1_0" dir="r" state="m"/>
    <connection from="C0B0" to="B0B1" fromLane="1" toLane="1" via=":B0_2_0" tl="B0" linkIndex="2" dir="r" state="o"/>
    <connection from="C0B0" to="B0A0" fromLane="1" toLane="1" via=":B0_3_0" tl="B0" linkIndex="3" dir="s" state="o"/>
    <connection from="C0C1" to="C1B1" fromLane="1" toLane="1" via=":C1_0_0" dir="l" state="M"/>
    <connection from="C1B1" to="B1A1" fromLane="1" toLane="1" via=":B1_0_0" dir="s" state="M"/>
    <connection from="C1B1" to="B1B0" fromLane="1" toLane="1" via=":B1_1_0" dir="l" state="m"/>
    <connection from="C1C0" to="C0B0" fromLane="1" toLane="1" via=":C0_0_0" dir="r" state="M"/>

    <connection from=":A0_0" to="A0B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A0_1" to="A0A1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":A1_0" to="A1A0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":A1_1" to="A1B1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B0_0" to="B0A0" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B0_1" to="B0C0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B0_2" to="B0B1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B0_3" to="B0A0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B0_4" to="B0C0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B0_5" to="B0B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_0" to="B1A1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":B1_1" to="B1B0" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_2" to="B1C1" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B1_3" to="B1A1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":B1_4" to="B1B0" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":B1_5" to="B1C1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":C0_0" to="C0B0" fromLane="0" toLane="1" dir="r" state="M"/>
    <connection from=":C0_1" to="C0C1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_0" to="C1B1" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":C1_1" to="C1C0" fromLane="0" toLane="1" dir="r" state="M"/>

    <connection from=":A0_c0" to=":A0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_w0" to="A0B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="A1A0" to=":A0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A0_w1" to=":A0_c0" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":A0_w1" to="A0A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B0A0" to=":A0_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_c0" to=":A1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_w0" to="A1A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B1A1" to=":A1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_w1" to=":A1_c0" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":A1_w1" to="A1B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="A0A1" to=":A1_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_c0" to=":B0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_c1" to=":B0_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_c2" to=":B0_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_w0" to=":B0_c2" fromLane="0" toLane="0" tl="B0" linkIndex="8" dir="s" state="M"/>
    <connection from=":B0_w0" to="B0A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B1B0" to=":B0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_w1" to=":B0_c0" fromLane="0" toLane="0" tl="B0" linkIndex="6" dir="s" state="M"/>
    <connection from=":B0_w1" to="B0B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="C0B0" to=":B0_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_w2" to=":B0_c1" fromLane="0" toLane="0" tl="B0" linkIndex="7" dir="s" state="M"/>
    <connection from=":B0_w2" to="B0C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="A0B0" to=":B0_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_c0" to=":B1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_c1" to=":B1_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_c2" to=":B1_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_w0" to=":B1_c2" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":B1_w0" to="B1A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="C1B1" to=":B1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_w1" to=":B1_c0" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":B1_w1" to="B1C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B0B1" to=":B1_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_w2" to=":B1_c1" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":B1_w2" to="B1B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="A1B1" to=":B1_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_c0" to=":C0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_w0" to="C0B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="C1C0" to=":C0_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_w1" to=":C0_c0" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":C0_w1" to="C0C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B0C0" to=":C0_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_c0" to=":C1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_w0" to="C1B1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="C0C1" to=":C1_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_w1" to=":C1_c0" fromLane="0" toLane="0" dir="s" state="m"/>
    <connection from=":C1_w1" to="C1C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="B1C1" to=":C1_w1" fromLane="0" toLane="0" dir="s" state="M"/>
</net>
