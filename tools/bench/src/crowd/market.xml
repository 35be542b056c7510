<!-- What the crowd does. market.rs adds the set and the cast. -->
<property name="stall" of="character" type="mark"/>
<property name="bench" of="character" type="mark"/>
<property name="coins" of="character" type="number"/>
<mood name="cross" fades="40s"/>

<action name="trade" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="me.coins += 1">
  <line>[me] {sells|swaps} a basket.</line>
</action>
<action name="rest" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="me.coins -= 1"/>
<action name="sulk" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="me.cross = 0"/>
<action name="brag" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="me.coins += 2">
  <line by="me">Best in the market!</line>
</action>

<plan name="market_day" roles="me:character">
  <repeat>
    <any>
      <do action="trade(me, me.stall)" cost="1"/>
      <do action="brag(me, me.stall)" cost="random(0.9, 2)"/>
    </any>
    <any>
      <do action="rest(me, me.bench)" cost="1 + 4 * me.cross"/>
      <do action="sulk(me, me.bench)" cost="3"/>
    </any>
  </repeat>
</plan>

<reaction name="envy" on="brag(?who, _)" by="hearing" when="who != me" effect="me.cross = 1"/>
