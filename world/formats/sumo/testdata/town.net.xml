<?xml version="1.0" encoding="UTF-8"?>
<!-- A signalled T at C, with a sidewalk, and a give-way merge at E.

       W ====== C ====== E ======> X
                |        ^
                S        R
-->
<net version="1.9">
    <location netOffset="0,0"/>
    <edge id=":C_0" function="internal">
        <lane id=":C_0_0" index="0" speed="13.89" length="16" shape="108,1.6 92,1.6"/>
    </edge>
    <edge id=":C_1" function="internal">
        <lane id=":C_1_0" index="0" speed="8" length="3" shape="108,1.6 105,1.6"/>
    </edge>
    <edge id=":C_4" function="internal">
        <lane id=":C_4_0" index="0" speed="8" length="12" shape="105,1.6 100,-1 98.4,-8"/>
    </edge>
    <edge id=":C_2" function="internal">
        <lane id=":C_2_0" index="0" speed="13.89" length="16" shape="92,-1.6 108,-1.6"/>
    </edge>
    <edge id=":C_w0" function="walkingarea">
        <lane id=":C_w0_0" index="0" allow="pedestrian" speed="1" length="2" shape="92,-4 94,-4 94,-6"/>
    </edge>
    <edge id=":C_c0" function="crossing">
        <lane id=":C_c0_0" index="0" allow="pedestrian" speed="1" length="6" shape="94,-6 102,-6"/>
    </edge>
    <edge id="WC" from="W" to="C" name="Rue de l&apos;&#201;glise" type="highway.primary">
        <lane id="WC_0" index="0" allow="pedestrian" speed="13.89" length="100" width="2" shape="0,-4.2 92,-4.2"/>
        <lane id="WC_1" index="1" disallow="pedestrian lightrail" speed="13.89" length="100" shape="0,-1.6 92,-1.6"/>
    </edge>
    <edge id="CW" from="C" to="W">
        <lane id="CW_0" index="0" allow="all" speed="13.89" length="92" shape="92,1.6 0,1.6"/>
    </edge>
    <edge id="CE" from="C" to="E" type="highway.trunk">
        <lane id="CE_0" index="0" allow="pedestrian" speed="13.89" length="84" shape="108,-4.8 192,-4.8"/>
        <lane id="CE_1" index="1" speed="13.89" length="84" shape="108,-1.6 192,-1.6,2" changeRight="bus"/>
    </edge>
    <edge id="EC" from="E" to="C">
        <lane id="EC_0" index="0" speed="13.89" length="84" shape="192,1.6 108,1.6"/>
    </edge>
    <edge id="CS" from="C" to="S">
        <lane id="CS_0" index="0" allow="public_transport" speed="8" length="92" shape="98.4,-8 98.4,-100"/>
    </edge>
    <edge id="RE" from="R" to="E" type="highway.motorway_link">
        <lane id="RE_0" index="0" speed="20" length="92" shape="200,-100 200,-8"/>
    </edge>
    <edge id="EX" from="E" to="X">
        <lane id="EX_0" index="0" speed="13.89" length="92" shape="208,-1.6 300,-1.6"/>
    </edge>
    <tlLogic id="lights" type="static" programID="0" offset="10">
        <phase duration="30" state="gG"/>
        <phase duration="4" state="yY"/>
        <phase duration="26" state="ru"/>
    </tlLogic>
    <junction id="W" type="dead_end" x="0" y="0" incLanes="CW_0"/>
    <junction id="S" type="dead_end" x="100" y="-100" incLanes="CS_0"/>
    <junction id="R" type="dead_end" x="200" y="-100" incLanes=""/>
    <junction id="X" type="dead_end" x="300" y="0" incLanes="EX_0"/>
    <junction id="C" type="traffic_light" x="100" y="0" incLanes="EC_0 WC_0 WC_1 :C_w0_0" shape="92,4 108,4 108,-8 92,-8">
        <request index="0" response="00000" foes="00000" cont="0"/>
        <request index="1" response="11100" foes="11100" cont="1"/>
        <request index="2" response="00000" foes="00010" cont="0"/>
        <request index="3" response="00000" foes="00010" cont="0"/>
        <request index="4" response="00000" foes="00010" cont="0"/>
    </junction>
    <junction id="E" type="priority" x="200" y="0" z="2" incLanes="RE_0 CE_0 CE_1">
        <request index="0" response="10" foes="10"/>
        <request index="1" response="00" foes="01"/>
    </junction>
    <junction id=":C_4_0" type="internal" x="105" y="1.6" incLanes=":C_1_0 WC_1"/>
    <connection from="WC" to=":C_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="WC" to="CE" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="WC" to="CE" fromLane="1" toLane="1" via=":C_2_0" tl="lights" linkIndex="1" dir="s" state="O"/>
    <connection from="EC" to="CW" fromLane="0" toLane="0" via=":C_0_0" tl="lights" linkIndex="1" dir="s" state="O"/>
    <connection from="EC" to="CS" fromLane="0" toLane="0" via=":C_1_0" tl="lights" linkIndex="0" dir="l" state="o"/>
    <connection from="CE" to="EX" fromLane="1" toLane="0" dir="s" state="M"/>
    <connection from="RE" to="EX" fromLane="0" toLane="0" dir="r" state="m"/>
    <connection from=":C_1" to="CS" fromLane="0" toLane="0" via=":C_4_0" dir="l" state="m"/>
    <connection from=":C_4" to="CS" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C_w0" to=":C_c0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="CW" to="WC" fromLane="0" toLane="1" dir="t" state="M"/>
    <connection from="CE" to="EC" fromLane="1" toLane="0" dir="t" state="M"/>
</net>
