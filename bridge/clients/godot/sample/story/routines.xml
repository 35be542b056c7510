<?xml version="1.0" encoding="UTF-8"?>
<!-- What everyone does when the hero leaves them alone. -->
<scenario format="1">
  <action name="hawk" roles="me:character" at="counter" takes="4s">
    <line by="me">{Hot pies!|Apples bought, two coins apiece!|Cudgels, for the discerning traveller!}</line>
  </action>
  <plan name="keep_shop" roles="me:character">
    <repeat><do action="hawk(me)"/><wait for="14s..22s"/></repeat>
  </plan>

  <action name="draw_water" roles="me:character" at="pump" takes="5s"/>
  <action name="pour" roles="me:character" at="tap" takes="12s"/>
  <plan name="keep_inn" roles="me:character">
    <repeat><do action="pour(me)"/><do action="draw_water(me)"/></repeat>
  </plan>

  <action name="mend" roles="me:character" at="nets" takes="10s"/>
  <action name="watch_tide" roles="me:character" at="landing" takes="12s"/>
  <plan name="mind_ferry" roles="me:character">
    <repeat><do action="watch_tide(me)"/><do action="mend(me)"/></repeat>
  </plan>

  <!-- Garrick and Anselm walk from one level to the other. -->
  <action name="guard" roles="me:character" at="toll" takes="20s"/>
  <action name="drink" roles="me:character" at="bench" takes="6s">
    <line by="me">{Is there any ale in this water?|Another, Maud.|That lays the dust.}</line>
  </action>
  <plan name="loaf" roles="me:character">
    <repeat>
      <repeat times="7"><do action="guard(me)"/></repeat>
      <do action="drink(me)"/>
    </repeat>
  </plan>

  <action name="pray" roles="me:character" at="kneeler" takes="30s"/>
  <action name="bless" roles="me:character it:tree" at="it" takes="6s">
    <line by="me">{Grow, little ones.|And no more wasps, if it please You.}</line>
  </action>
  <plan name="devotions" roles="me:character">
    <repeat><do action="pray(me)"/><do action="bless(me, it)" pick="it:tree"/></repeat>
  </plan>

  <action name="mourn" roles="me:character" at="garrick" takes="7s">
    <line by="me">He was a thief and a bully, and I taught him his letters.</line>
    <line by="me">All this for an oar.</line>
  </action>
  <plan name="last_rites" roles="me:character"><do action="mourn(me)"/></plan>

  <!-- The game spawns each traveller, and forgets them once they have left the set. -->
  <action name="browse" roles="me:character" at="queue" takes="4s"/>
  <action name="hail" roles="me:character" at="shore" takes="4s">
    <line by="me">{No ferry? It's nine miles to the bridge!|Still no oar? I'll go round.}</line>
  </action>
  <action name="depart" roles="me:character" at="milestone" takes="1s" effect="me.place = none"/>
  <plan name="pass_through" roles="me:character">
    <any><do action="browse(me)"/><do action="drink(me)"/></any>
    <do action="hail(me)"/>
    <do action="depart(me)"/>
  </plan>
</scenario>
