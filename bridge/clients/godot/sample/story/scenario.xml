<?xml version="1.0" encoding="UTF-8"?>
<!-- Garrick has taken the ferry's oar. The hero can pay for it, or fight for it. -->
<scenario format="1" title="The Last Oar" length="none">
  <include file="../levels/village.set.xml"/>
  <include file="../levels/river.set.xml"/>
  <include file="routines.xml"/>
  <include file="talk.xml"/>
  <include file="tests.xml"/>

  <!-- A day lasts twelve minutes. -->
  <clock starts="09:00" rate="120"/>

  <kind name="tree" is="mark"/>
  <kind name="traveller" is="character"/>
  <property name="coins" type="number"/>
  <property name="apples" type="number"/>
  <property name="health" type="number"/>
  <property name="armed"/>
  <property name="brawl" of="world"/>

  <player is="hero" may="go talk ask_maud parley pick sell_apples buy_pie buy_cudgel cross"/>
  <character name="hero" label="Stranger" in="green" at="-8 0" facing="0" set="coins = 4; health = 5"/>
  <character name="odo" pronouns="he" in="counter" plan="keep_shop(me)"/>
  <character name="maud" pronouns="she" in="tap" plan="keep_inn(me)"/>
  <character name="wren" pronouns="she" in="landing" plan="mind_ferry(me)"/>
  <character name="garrick" pronouns="he" in="toll" speed="1.8" plan="loaf(me)" set="health = 8"/>
  <character name="anselm" label="Brother Anselm" pronouns="he" in="kneeler" speed="1.7" plan="devotions(me)">
    <pursue plan="last_rites(me)" when="garrick.inert"/>
  </character>
  <character name="wayfarer" kind="traveller" in="none" speed="1.8" plan="pass_through(me)"/>
  <prop name="oar" in="garrick"/>

  <!-- The shop. The game attempts these instantly, from its menu. -->
  <action name="sell_apples" roles="me:character" when="me.apples over 0"
          effect="me.coins += 2 * me.apples; me.apples = 0"/>
  <action name="buy_pie" roles="me:character" when="me.coins at least 3 and me.health under 5"
          effect="me.coins -= 3; me.health = 5"/>
  <action name="buy_cudgel" roles="me:character" when="me.coins at least 10 and not me.armed"
          effect="me.coins -= 10; me.armed = true"/>

  <action name="pick" roles="me:character it:tree" at="it" takes="1.5s"
          succeeds="since(pick(_, it)) over 45s" effect="me.apples += 2">
    <line>[me] picks two apples.</line>
    <fails takes="1.5s"><line>What is left on [it] is still green.</line></fails>
  </action>

  <!-- The brawl is the game's. It tells the story of each blow. -->
  <action name="strike" roles="me:character foe:character" loudness="loud"
          effect="foe.health -= (if me.armed then 2 else 1)"/>
  <action name="wince" roles="me:character" takes="2s" channels="voice">
    <line by="me">{Mind the nets!|Oh, that will bruise.|Keep your guard up!}</line>
  </action>
  <reaction for="wren" on="strike" when="since(wince(me)) over 6s" do="wince(me)" within="2s"/>

  <event name="rout" planned="false" trigger="hero.health at most 0 and not world.brawl"
         effect="hero.health = 1; garrick.health = 8; hero.coins = max(0, hero.coins - 5)">
    <line by="garrick" to="hero">Five coins for the lesson. Go and get a pie in you.</line>
  </event>

  <event name="mercy" planned="false" trigger="garrick.health at most 0 and not world.brawl and oar.holder == garrick">
    <line by="garrick" to="hero">Enough! Enough. It's only an oar.</line>
    <choice who="hero" timeout="30s" default="spare">
      <option name="spare" label="Take the oar, and let him up">
        <line by="garrick" to="hero">I was tired of carrying it anyway.</line>
      </option>
      <option name="finish" label="Finish him">
        <line>Garrick does not get up. In the village, a bell begins to toll.</line>
      </option>
    </choice>
  </event>
  <action name="spare" roles="me:character" effect="oar.holder = me"/>
  <action name="finish" roles="me:character" loudness="loud"
          effect="garrick.inert = true; oar.holder = me;
                  for every c in character: (believes(c, garrick.inert) = true; believes(c, garrick.place) = garrick.place)"/>

  <action name="cross" roles="me:character" at="wren" when="oar.holder == me" effect="oar.holder = wren">
    <line by="wren" to="me">My oar! Get in, [me], before the tide thinks better of it.</line>
  </action>
  <ending name="blood" on="cross" when="garrick.inert">
    <line>Wren rows [hero] over without a word, and does not ask for the fare.</line>
  </ending>
  <ending name="bruises" on="cross" when="garrick.health at most 0">
    <line>Wren rows [hero] over, singing. On the bank, Garrick is learning to mend nets.</line>
  </ending>
  <ending name="toll" on="cross">
    <line>Wren rows [hero] over. On the bank, Garrick counts his coins, and eyes the rudder.</line>
  </ending>
</scenario>
