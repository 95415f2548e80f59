<root BTCPP_format="4">
    <BehaviorTree ID="Driver">
        <Sequence>
            <FreeFlow/>
            <Follow/>
            <Yield/>
            <ForceSuccess><Sequence><MustStop/><Stop/></Sequence></ForceSuccess>
        </Sequence>
    </BehaviorTree>
</root>
