<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1" title="The Last Biscuit" length="5m"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:noNamespaceSchemaLocation="greenroom.xsd">

  <!-- What can be true. -->
  <property name="fed" of="character" type="flag"/>
  <trait name="polite"/>
  <mood name="cross" fades="2m" icon="anger"/>

  <!-- The set. With no positions, it is laid out for you. -->
  <place name="office"/>
  <place name="pantry"/>
  <way between="office pantry" see-through="true"/>
  <prop name="biscuit" label="the last biscuit" in="pantry"/>

  <!-- The cast. How polite Ada is depends on the seed. -->
  <character name="ada" pronouns="she" in="office" plan="find_a_snack(ada)" set="polite = random(0, 1)"/>
  <character name="ben" pronouns="he" in="office"/>
  <player may="take drop"/>

  <!-- What can be done. The first role performs. -->
  <action name="ask_first" roles="me:character other:character" at="other">
    <line by="me" to="other">{Is that biscuit anyone's?|Do you mind if I have the last one?}</line>
    <line by="other" to="me">{Go on.|I was saving it, but go on.}</line>
  </action>

  <action name="sneak" roles="me:character">
    <line>[me] stands up as if [me:they] [me:has|have] a meeting to go to.</line>
  </action>

  <action name="eat" roles="me:character it:prop" at="it" takes="4s" effect="me.fed = true; it.place = none">
    <line>[me] eats [it].</line>
    <fails><line>[me] finds a plate, and some crumbs.</line></fails>
  </action>

  <!-- A plan: all is every step in order, and any is the cheapest way that is open. -->
  <plan name="find_a_snack" roles="me:character">
    <all>
      <any>
        <do action="ask_first(me, ben)" cost="1 - me.polite"/>
        <do action="sneak(me)" cost="me.polite"/>
      </any>
      <do action="eat(me, biscuit)"/>
    </all>
  </plan>

  <reaction name="notices" for="ben" on="sneak(ada)" by="sight" effect="me.cross = 1"/>

  <ending name="fed" label="Ada gets the biscuit" when="ada.fed"/>
  <ending name="crumbs" on="failed eat(ada, biscuit)"/>

  <test name="Ada gets it, and sometimes asks first" seeds="1..100">
    <expect ending="fed"/>
    <expect story="ask_first(ada, ben); eat(ada, biscuit)" share="30%..70%"/>
  </test>

  <test name="the player gets there before her" seeds="1..20">
    <player at="1s" does="take(player, biscuit)"/>
    <expect ending="crumbs"/>
  </test>
</scenario>
