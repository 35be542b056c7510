<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">

  <!-- What can be true. -->
  <kind name="housemate" is="character"/>
  <kind name="gift" is="prop"/>
  <kind name="machine" is="prop"/>

  <property name="likes" type="gift"/>
  <property name="snooped"/>                     <!-- has read the diary -->
  <property name="found_out"/>                   <!-- and Ines knows it -->
  <property name="offered"/>                     <!-- has made a romantic gesture, to somebody -->
  <property name="admirer" type="character"/>    <!-- who thinks that it was meant for them -->
  <property name="rebuff" type="rival temper busy"/>  <!-- why she just said no; none until she does -->
  <property name="has_asked"/>
  <property name="waylaid"/>                     <!-- has been stopped for a word -->
  <property name="in_on_it"/>                    <!-- knows how Wilf feels -->
  <property name="hopeful"/>                     <!-- would assume that a gift was for them -->
  <property name="inspired"/>
  <property name="taped"/>
  <property name="confessed" of="machine"/>
  <property name="meter" of="world" type="number"/>
  <property name="racket" of="world"/>

  <!-- Traits hold still and moods fade. Both are read as costs in plans.xml. -->
  <trait name="bold"/>
  <trait name="nosy"/>
  <trait name="sociable"/>
  <trait name="careful"/>

  <mood name="nervous" fades="6m" icon="sweat">
    <line>[me] {has gone the colour of skimmed milk|has forgotten what [me:they] normally [me:does|do] with [me:their] arms|swallows, audibly}.</line>
  </mood>
  <mood name="jealous" fades="15m" icon="envy">
    <line>[me] {is not jealous. [me:they] [me:is|are] merely bending a teaspoon|is not jealous, and stands very still, not being it|puts two and two together, and gets jealous}.</line>
  </mood>
  <mood name="cross" fades="12m" icon="anger">
    <line>{The temperature around [me] drops four degrees|[me] goes dangerously polite|A small muscle starts up in [me]'s jaw}.</line>
  </mood>
  <mood name="charmed" fades="8m" icon="heart">
    <line>[me] {goes pink at the ears|tries not to smile, and loses|is suddenly very interested in the floor}.</line>
  </mood>

  <!-- The set. Through the serving hatch, the lounge can see the kitchen but not hear it. -->
  <place name="lounge" label="the lounge" at="0 0" size="8 6"/>
  <place name="kitchen" label="the kitchen" at="7 0" size="6 6"/>
  <place name="balcony" label="the balcony" outdoors="true" at="0 4.5" size="8 3"/>
  <place name="hall" label="the hall" at="0 -4.5" size="8 3"/>
  <place name="bedroom" label="the front bedroom" at="-7 -4.5" size="6 5"/>
  <place name="boxroom" label="the box room" at="0 -8" size="4 4"/>
  <way between="lounge kitchen" see-through="true"/>
  <way between="lounge balcony"/>
  <way between="lounge hall"/>
  <way between="hall boxroom"/>
  <door name="bedroom_door" between="hall bedroom" closed="true"/>

  <mark name="sofa" in="lounge" at="-2 1" facing="0" room="2"/>
  <mark name="sink" in="kitchen" at="9 2" facing="90"/>
  <mark name="railing" in="balcony" at="2 5.5" facing="90" room="2"/>
  <mark name="coat_stand" in="hall" at="-2 -5.5" facing="270"/>
  <mark name="front_door" in="hall" at="3.5 -4.5" facing="0"/>
  <mark name="window" in="boxroom" at="0 -9.5" facing="270"/>
  <mark name="wardrobe" in="bedroom" at="-9 -4.5" facing="180"/>

  <prop name="diary" label="Ines's diary" in="bedroom"/>
  <prop name="recorder" kind="machine" label="the tape recorder" in="boxroom"/>
  <prop name="geranium" kind="gift" label="the geranium" in="balcony"/>
  <prop name="toffee" kind="gift" label="the tin of toffee" in="kitchen"/>
  <prop name="globe" kind="gift" label="the snow globe" in="lounge"/>

  <!-- The leads. Each seed rolls their personalities afresh. A pursue outranks the main plan. -->
  <character name="wilf" pronouns="he" speed="1.1" in="boxroom" plan="win_a_date(wilf, ines)"
             set="bold = random(0, 1); nosy = random(0, 1); nervous = 0.45">
    <pursue plan="untangle(me)" priority="2" when="me.admirer != none"/>
    <pursue plan="calm_down(me)" when="me.nervous over 0.7"/>
  </character>
  <character name="ines" pronouns="she" speed="1.1" in="lounge" plan="audition(ines)"
             set="sociable = random(0, 1); careful = random(0, 1);
                  likes = if chance(0.33) then geranium else if chance(0.5) then toffee else globe">
    <pursue plan="hear_him_out(me)" when="me.waylaid"/>
    <pursue plan="have_it_out(me, wilf)" when="knows(me, finished(open_door(wilf))) and not wilf.found_out and not me.waylaid"/>
    <pursue plan="take_charge(me, wilf)" priority="2" when="me.in_on_it and me.taped and me.cross under 0.5"/>
  </character>

  <!-- The rest only react, and talk. Bex is a nurse, Gideon is between start-ups, Fen has a euphonium and
       no hope, and Mrs Pomfret owns the building and has outlived three husbands. -->
  <character name="bex" kind="gambler" pronouns="she" in="kitchen" plan="drift_back(me)"/>
  <character name="gideon" kind="gambler" pronouns="he" in="balcony" plan="drift_back(me)"/>
  <character name="fen" kind="housemate" pronouns="they" in="lounge" plan="drift_back(me)"/>
  <character name="pomfret" kind="housemate" label="Mrs Pomfret" pronouns="she" in="hall" plan="drift_back(me)" set="hopeful = chance(0.6)"/>

  <given effect="world.meter = if chance(0.5) then 1 else 2"/>

  <!-- Everyone starts out believing the truth, so the mistakes have to be written in. Wilf has no
       idea what Ines likes, Gideon is sure and wrong, and Ines may not know who had the recorder last. -->
  <given effect="believes(wilf, ines.likes) = unknown"/>
  <given effect="believes(gideon, ines.likes) = if ines.likes == globe then geranium else globe"/>
  <given effect="if chance(0.5) then believes(ines, recorder.place) = lounge"/>

  <player may="take drop hide redirect advise cheer needle annoy rattle have_a_word"/>
</scenario>
