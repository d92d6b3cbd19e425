<routes>
    <vType id="bus" vClass="bus" speedFactor="normc(1,0.1,0.5,1.5)" emissionClass="HDV"/>
    <vTypeDistribution id="cars">
        <vType id="small" length="4" probability="3"/>
        <vType id="large" length="6" accel="2"/>
    </vTypeDistribution>
    <busStop id="church" lane="WC_1" startPos="40" endPos="60"/>
    <route id="through" edges="WC CE EX"/>
    <route id="loop" edges="WC CE EC CW" repeat="2" cycleTime="100">
        <stop busStop="church" until="30"/>
    </route>
    <routeDistribution id="any" routes="through loop" probabilities="9 1"/>
    <vehicle id="first" type="bus" depart="0:00:05" departLane="1" arrivalPos="-1">
        <route edges="WC CE EC CS"/>
        <stop lane="CS_0" endPos="50" duration="20" parking="true"/>
    </vehicle>
    <trip id="errand" depart="10" from="RE" to="EX" departSpeed="max"/>
    <trip id="detour" depart="12" from="WC" to="EX" via="CW">
        <stop edge="EC" duration="5"/>
    </trip>
    <interval begin="0" end="600">
        <flow id="commuters" type="cars" route="any" period="exp(0.1)"/>
        <flow id="line" type="bus" route="loop" number="3"/>
    </interval>
</routes>
