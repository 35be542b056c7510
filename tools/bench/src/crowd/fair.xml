<!-- What the townspeople do. market.rs adds the set and the cast. -->
<property name="stall" of="character" type="mark"/>
<property name="bench" of="character" type="mark"/>
<property name="coins" of="character" type="number"/>
<property name="price" of="mark" type="number"/>

<action name="trade" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="me.coins += spot.price">
  <line>[me] {sells|swaps} a basket.</line>
</action>
<action name="haggle" roles="me:character spot:mark" at="spot" takes="3s..7s" effect="spot.price = random(-1, 1)"/>
<action name="rest" roles="me:character spot:mark" at="spot" takes="3s..7s"/>
<action name="grumble" roles="me:character spot:mark" at="spot" takes="3s..7s"/>
<action name="gossip" roles="me:character spot:mark about:mark" at="spot" takes="3s..7s">
  <line by="me">Have you heard what they are asking at [about]?</line>
</action>

<plan name="market_day" roles="me:character">
  <repeat>
    <any>
      <do action="trade(me, me.stall)" cost="1"/>
      <do action="haggle(me, me.stall)" cost="random(0.9, 2)"/>
    </any>
    <any>
      <do action="rest(me, me.bench)" cost="1"/>
      <do action="grumble(me, me.bench)" cost="1.2 + me.stall.price"/>
      <do action="gossip(me, me.bench, me.stall)" cost="random(0.8, 2)"/>
    </any>
  </repeat>
</plan>

<reaction name="listen" on="gossip(?who, _, ?about)" by="hearing" when="who != me" effect="tells(who, me, about.price)"/>
