<?xml version="1.0" encoding="UTF-8"?>
<!-- A small story with a translation. Try: greenroom run elevenses, and again with the language fr. -->
<scenario format="1" title="Elevenses" length="3m">
  <strings file="fr.csv" language="fr"/>

  <property name="biscuits" of="world" type="number"/>
  <property name="eaten" type="number"/>
  <trait name="greedy"/>

  <place name="office"/>
  <place name="kitchen"/>
  <way between="office kitchen"/>
  <prop name="tin" label="the biscuit tin" in="kitchen"/>
  <character name="maud" pronouns="she" in="office" plan="mind_the_tin(me)"/>
  <character name="cyril" pronouns="he" in="kitchen" plan="nibble(me)" set="greedy = random(0, 1)"/>
  <given effect="world.biscuits = 4"/>
  <player may="pinch"/>

  <action name="pinch" roles="me:character" at="tin" takes="6s" when="world.biscuits over 0" effect="world.biscuits -= 1; me.eaten += 1">
    <phrase>pinch a biscuit</phrase>
    <line id="pinch">[me] looks at [#world.biscuits: one=the last biscuit|other=# biscuits], and {helps [me:themself]|makes it one fewer}.</line>
  </action>

  <action name="resist" roles="me:character" takes="8s">
    <line id="resist" by="me">{I shall be strong.|I am not even hungry.|They are mostly air.}</line>
  </action>

  <action name="audit" roles="me:character suspect:character" at="suspect" takes="6s">
    <line id="audit" by="me" to="suspect" manner="counting">There [#world.biscuits: one=is # biscuit|other=are # biscuits] in this tin, [suspect].</line>
    <line id="excuse" by="suspect" to="me">{Mice.|They settle in transit.}</line>
  </action>

  <plan name="nibble" roles="me:character">
    <repeat>
      <any>
        <do action="pinch(me)" cost="random(0, 1)"/>
        <do action="resist(me)" cost="me.greedy"/>
      </any>
    </repeat>
  </plan>

  <plan name="mind_the_tin" roles="me:character">
    <wait for="30s"/>
    <do action="audit(me, cyril)"/>
  </plan>

  <ending name="crumbs" label="Crumbs" on="audit" when="world.biscuits == 0">
    <line id="crumbs">[maud] is not angry. [maud:they] [maud:is|are] buying a padlock.</line>
  </ending>
  <ending name="peace" label="Enough for two" on="audit">
    <line id="peace">They put the kettle on.</line>
  </ending>

  <test name="A greedy Cyril empties the tin">
    <given effect="cyril.greedy = 1"/>
    <expect ending="crumbs" finally="cyril.eaten == 4"/>
  </test>
  <test name="A Cyril with no appetite leaves it full">
    <given effect="cyril.greedy = 0"/>
    <expect ending="peace" never="pinch"/>
  </test>
  <test name="The player can get him the blame">
    <given effect="cyril.greedy = 0; world.biscuits = 1"/>
    <player at="1s" does="pinch(player)"/>
    <expect ending="crumbs" finally="cyril.eaten == 0"/>
  </test>
  <test name="It goes both ways">
    <expect ending="crumbs" share="10%..60%"/>
  </test>
</scenario>
