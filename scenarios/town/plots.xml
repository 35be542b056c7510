<?xml version="1.0" encoding="UTF-8"?>
<!-- Feuds, courtships and thefts. Each has a goal that starts it and another that ends it, so the town never runs out. -->
<scenario format="1">
  <property name="slighted" of="townsfolk"/>
  <property name="feuding" of="townsfolk"/>
  <property name="has_posy" of="townsfolk"/>
  <property name="smitten" of="townsfolk"/>
  <property name="promised" of="townsfolk"/>
  <property name="accused" of="townsfolk"/>
  <property name="locked_up" of="townsfolk"/>
  <property name="marked" of="heirloom"/>

  <director salience="0.5">
    <pool most="30">
      <goal name="feud" roles="a:townsfolk b:townsfolk" if="b == a.rival and not a.feuding and not a.locked_up and not b.locked_up"
            event="come_to_blows(a, b)" priority="1 + a.temper" rest="5m" within="15m" most="10">
        <casting role="a" primed="a.temper over 0.6"/>
      </goal>
      <goal name="truce" roles="a:townsfolk b:townsfolk" if="a.feuding and b == a.rival and since(brawl(a, b)) over 20m and since(brawl(b, a)) over 20m"
            when="not a.feuding" priority="1" rest="4m" within="15m" most="10"/>
      <goal name="courtship" roles="a:townsfolk b:townsfolk" if="b == a.sweetheart and not a.promised and not a.locked_up and not b.locked_up"
            when="a.promised" priority="1.5" rest="6m" within="15m" most="10"/>
      <goal name="cold_feet" roles="a:townsfolk b:townsfolk" if="a.promised and b == a.sweetheart and since(pledge(a, b)) over 2h and since(pledge(b, a)) over 2h"
            when="not a.promised" priority="0.5" rest="6m" within="15m" most="10"/>
      <goal name="theft" roles="loot:heirloom thief:rogue" if="loot.holder == none and thief.local == loot.owner.local and thief != loot.owner and not thief.locked_up"
            when="loot.holder == thief" priority="2" rest="8m" within="15m" most="10"/>
      <goal name="justice" roles="loot:heirloom thief:rogue officer:constable" if="thief == loot.holder and officer.local == thief.local and since(steal(thief, loot)) over 10m"
            event="restitution(officer, thief, loot)" priority="2" rest="2m" within="15m" most="10"/>
    </pool>
  </director>

  <!-- ===== Feuds ===== -->

  <action name="insult" roles="me:townsfolk rival:townsfolk" at="rival" interest="0.7" values="peace:-0.7"
          when="not me.locked_up and not rival.locked_up" effect="rival.slighted = true">
    <phrase>insult [rival]</phrase>
    <phrase form="past">[me] insulted [rival]</phrase>
    <line by="me" to="rival">{I've seen better work done by weather.|Your mother owed mine a bucket.|Is that your face, or are you minding it for someone?}</line>
  </action>
  <action name="brawl" roles="me:townsfolk rival:townsfolk" at="rival" takes="6s" interest="1" values="peace:-1"
          when="rival.slighted and not me.locked_up and not rival.locked_up" effect="rival.slighted = false; me.feuding = true; rival.feuding = true">
    <phrase>fight [rival]</phrase>
    <phrase form="past">[me] had a fight with [rival]</phrase>
    <line by="rival" to="me">Say that again.</line>
    <line>[me] says it again. {A stool is broken.|They go down in a heap.|It is mostly hair-pulling.}</line>
  </action>
  <action name="shake_hands" roles="me:townsfolk rival:townsfolk" at="rival" interest="0.6" values="peace:1"
          when="me.feuding" effect="me.feuding = false; rival.feuding = false">
    <phrase>make it up with [rival]</phrase>
    <phrase form="past">[me] made it up with [rival]</phrase>
    <line by="me" to="rival">{I may have been hasty.|Let's say no more about it.}</line>
    <line by="rival" to="me">{Until next time.|You may.}</line>
  </action>
  <event name="pick_a_quarrel" roles="a:townsfolk b:townsfolk" when="b == a.rival and not a.locked_up and not b.locked_up"><do action="insult(a, b)"/></event>
  <event name="come_to_blows" roles="a:townsfolk b:townsfolk"><do action="brawl(a, b)"/></event>
  <event name="make_peace" roles="a:townsfolk b:townsfolk" when="b == a.rival and a.feuding"><do action="shake_hands(a, b)"/></event>

  <!-- ===== Courtships ===== -->

  <action name="pick_flowers" roles="me:townsfolk" takes="5s" when="not me.has_posy and not me.locked_up" effect="me.has_posy = true">
    <phrase>pick flowers</phrase>
    <line>[me] pulls up {some daisies|most of a window box}.</line>
  </action>
  <action name="woo" roles="me:townsfolk love:townsfolk" at="love" interest="0.8" when="me.has_posy and not me.locked_up"
          effect="me.has_posy = false; love.smitten = true">
    <phrase>bring [love] flowers</phrase>
    <phrase form="past">[me] brought [love] flowers</phrase>
    <line by="me" to="love">{These were going spare.|I happened to be passing, with these.}</line>
  </action>
  <action name="pledge" roles="me:townsfolk love:townsfolk" at="love" interest="1" when="love.smitten and not me.locked_up"
          effect="love.smitten = false; me.promised = true; love.promised = true">
    <phrase>propose to [love]</phrase>
    <phrase form="past">[me] proposed to [love]</phrase>
    <line by="me" to="love">{I have a bed and two chairs.|I don't suppose you'd marry me?}</line>
    <line by="love" to="me">{Go on, then.|I thought you'd never get to it.}</line>
  </action>
  <action name="jilt" roles="me:townsfolk love:townsfolk" at="love" interest="1" values="honesty:-0.4" when="me.promised"
          effect="me.promised = false; love.promised = false">
    <phrase>jilt [love]</phrase>
    <phrase form="past">[me] jilted [love]</phrase>
    <line by="me" to="love">{About the chairs.|I've been thinking, which was a mistake.}</line>
  </action>
  <event name="gather_a_posy" roles="a:townsfolk"><do action="pick_flowers(a)"/></event>
  <event name="call_on" roles="a:townsfolk b:townsfolk" when="b == a.sweetheart and a.has_posy and not a.locked_up"><do action="woo(a, b)"/></event>
  <event name="betrothal" roles="a:townsfolk b:townsfolk" when="b == a.sweetheart and b.smitten and not a.locked_up"><do action="pledge(a, b)"/></event>
  <event name="break_it_off" roles="a:townsfolk b:townsfolk" when="b == a.sweetheart and a.promised"><do action="jilt(a, b)"/></event>

  <!-- ===== Thefts ===== -->

  <action name="admire" roles="me:rogue it:heirloom" at="it" takes="4s" when="it.holder == none and not me.locked_up" effect="it.marked = true">
    <phrase>admire [it]</phrase>
    <line>[me] admires [it], and the latch on the window.</line>
  </action>
  <action name="steal" roles="me:rogue it:heirloom" at="it" takes="2s" interest="1" values="honesty:-1" secret="true"
          when="it.marked and it.holder == none and not me.locked_up" effect="it.holder = me; it.marked = false">
    <phrase>steal [it]</phrase>
    <phrase form="past">[me] stole [it]</phrase>
    <line>[me] puts [it] under [me:their] coat.</line>
  </action>
  <action name="accuse" roles="me:constable thief:rogue" at="thief" interest="0.8" effect="thief.accused = true">
    <phrase>accuse [thief]</phrase>
    <phrase form="past">[me] accused [thief] of thieving</phrase>
    <line by="me" to="thief">That's a very square stomach you have.</line>
  </action>
  <action name="confiscate" roles="me:constable thief:rogue it:heirloom" at="thief" when="thief.accused and it.holder == thief"
          effect="it.holder = none; it.place = it.owner.home; thief.accused = false">
    <phrase>take [it] from [thief]</phrase>
    <line by="thief" to="me">I was having it mended.</line>
    <line>A boy is sent home with [it].</line>
  </action>
  <event name="case_the_house" roles="thief:rogue loot:heirloom"><do action="admire(thief, loot)"/></event>
  <event name="burglary" roles="thief:rogue loot:heirloom"><do action="steal(thief, loot)"/></event>
  <event name="collar" roles="officer:constable thief:rogue"><do action="accuse(officer, thief)"/></event>
  <event name="restitution" roles="officer:constable thief:rogue loot:heirloom"><do action="confiscate(officer, thief, loot)"/></event>

  <!-- ===== What nobody planned ===== -->

  <pattern name="grudge_repaid" roles="who:townsfolk whom:townsfolk" within="30m" story="snub(whom, who); snub(who, whom)"/>
  <pattern name="hypocrite" roles="who:townsfolk" within="1h" story="condemn(who, _, shirk(_)); shirk(who)"/>
  <pattern name="stony_ground" roles="who:townsfolk" within="1h" story="pledge(who, _); condemn(_, who, _)"/>
  <reaction name="settle_a_score" on="grudge_repaid(me, _)" for="townsfolk" effect="me.cross = 0"/>
</scenario>
