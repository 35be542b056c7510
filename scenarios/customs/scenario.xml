<!--
  A probationer's first morning on the customs desk. The rule is short: food that was not declared
  is a fine, declared food that is on today's list goes in the bin, and everyone else goes home.
-->
<scenario format="1" title="Anything to Declare" length="10m">
  <include library="narrative" without="suggest frame cite reproach protest deny confide leak delegate accept refuse relent"/>
  <include file="tasks.xml"/>
  <include file="tests.xml"/>
  <strings file="words.csv"/>
  <social pace="2s"/>

  <!-- ===== The set ===== -->

  <place name="reclaim" label="baggage reclaim" at="-11 0" size="10 10 5"/>
  <place name="customs" label="the customs hall" at="0 0" size="12 10 4"/>
  <place name="arrivals" label="arrivals" at="10 0" size="8 10 5"/>
  <way between="reclaim customs"/>
  <door name="exit" label="the frosted door" between="customs arrivals" closed="true"/>

  <mark name="carousel" in="reclaim" at="-13 2" facing="90" room="3"/>
  <mark name="yellow_line" in="customs" at="-3 0" facing="0" room="3"/>
  <mark name="counter" in="customs" at="1 1" facing="90"/>
  <mark name="desk" in="customs" at="1 2.5" facing="270"/>
  <mark name="stool" in="customs" at="3 3" facing="225"/>
  <mark name="barrier" in="arrivals" at="12 0" facing="0" room="3"/>

  <!-- ===== What can be true ===== -->

  <kind name="staff" is="character"/>
  <kind name="passenger" is="character"/>
  <kind name="food"/>

  <value name="thrift" usual="0"/>
  <value name="rigour" usual="0"/>
  <trait name="peckish"/>

  <property name="banned" of="food"/>
  <property name="favours" of="passenger" type="food"/>
  <property name="carrying" of="passenger"/>
  <property name="declared" of="passenger"/>
  <property name="stage" of="passenger" type="landed queuing at_counter cleared gone"/>
  <!-- When their case comes round, and when they reached the counter, in story seconds. -->
  <property name="due" of="passenger" type="number"/>
  <property name="since" of="passenger" type="number"/>
  <property name="searched" of="passenger"/>
  <property name="pleaded" of="passenger"/>
  <property name="offering" of="passenger"/>
  <property name="discussed" of="passenger"/>
  <property name="verdict" of="passenger" type="right unfined unbinned harsh bought ducked"/>
  <property name="briefed" of="world"/>
  <property name="empty_searches" of="world" type="number"/>

  <fact name="has_food" roles="who:passenger" is="who.carrying" interest="0.9">
    <phrase>[who] [who:has|have] food in [who:their] case</phrase>
    <phrase form="question">[who:has|have] [who] got any food</phrase>
  </fact>
  <fact name="listed" roles="it:food" is="it.banned" interest="0.4">
    <phrase>[it] is on today's list</phrase>
    <phrase form="question">is [it] on today's list</phrase>
  </fact>

  <!-- ===== The cast ===== -->

  <thing name="sausage" kind="food" label="sausage" set="banned = chance(0.7)"/>
  <thing name="cheese" kind="food" label="cheese" set="banned = chance(0.5)"/>
  <thing name="fruit" kind="food" label="fruit" set="banned = chance(0.5)"/>

  <character name="okoro" kind="staff" label="Officer Okoro" in="desk" style="official"/>
  <character name="maureen" kind="staff" pronouns="she" in="stool" style="seasoned"
             set="honesty = 1; discretion = 0.1; rigour = 0.5"/>

  <character name="vasko" kind="passenger" label="Mrs Vasko" pronouns="she" style="stately" speed="1"
             in="carousel"
             set="favours = sausage; carrying = chance(0.8); honesty = random(0.1, 0.9); thrift = 0.6; peckish = random(0, 1); due = random(0, 25)"/>
  <character name="pell" kind="passenger" label="Mr Pell" pronouns="he" style="smooth" speed="1.6"
             in="reclaim" at="-14 0"
             set="favours = cheese; carrying = chance(0.7); honesty = random(0, 0.7); thrift = 0.5; peckish = random(0, 1); due = random(0, 25)"/>
  <character name="juno" kind="passenger" pronouns="she" style="frayed"
             in="reclaim" at="-10 2"
             set="favours = fruit; carrying = chance(0.6); honesty = random(0.3, 1); thrift = 0.5; peckish = random(0, 1); due = random(0, 25)"/>

  <prop name="tartan_case" in="vasko"/>
  <prop name="sample_case" in="pell"/>
  <prop name="taped_case" in="juno"/>
  <prop name="bin" label="the yellow bin" in="customs" at="-0.5 3"/>

  <player is="okoro" may=""/>

  <!-- Only Maureen has read the list. Nobody knows what is in another's case. -->
  <given effect="for every f in food: for every c in character: if c != maureen then believes(c, f.banned) = unknown"/>
  <given effect="for every p in passenger: for every c in character: if c != p then believes(c, p.carrying) = unknown"/>
  <!-- Each passenger had nine hours to study one other, and Maureen can sometimes tell by looking. -->
  <given effect="tells(vasko, pell, vasko.carrying); tells(pell, juno, pell.carrying); tells(juno, vasko, juno.carrying);
                 for every p in passenger: if chance(0.35) then tells(p, maureen, p.carrying)"/>
  <given effect="regard(maureen, okoro) = 0.5;
                 for every p in passenger: (p.stage = landed; regard(p, okoro) = -0.1; knows(p, wants(get_through(p))) = true);
                 knows(maureen, wants(train(maureen))) = true"/>

  <!-- ===== Endings ===== -->

  <!-- Passengers stay in play in arrivals, so that these can count them. -->
  <ending name="bought" label="Twenty pounds" when="every(p in passenger: p.stage == gone) and some(p in passenger: p.verdict == bought)">
    <line>Maureen writes down the time, and the number of the camera.</line>
    <line>"Leave the lanyard. You can keep the pen," says Maureen.</line>
  </ending>
  <ending name="furniture" label="Part of the furniture" when="every(p in passenger: p.stage == gone) and count(p in passenger: p.verdict == ducked) at least 2">
    <line>The hall is empty. A cleaner mops round Officer Okoro.</line>
    <line>"We had a cardboard one before you. It got a sandwich off someone once," says Maureen.</line>
  </ending>
  <ending name="nose" label="A nose for it" when="every(p in passenger: p.stage == gone and p.verdict == right) and world.empty_searches == 0">
    <line>Three passengers, three right answers. Maureen takes a second mug out of a locked drawer.</line>
    <line>"Don't get attached to it," says Maureen.</line>
  </ending>
  <ending name="thorough" label="No sock unturned" when="every(p in passenger: p.stage == gone and p.verdict == right)">
    <line>Three right answers, and an innocent sock under the counter.</line>
    <line>"Very thorough. The next flight has four hundred on it," says Maureen.</line>
  </ending>
  <ending name="complaint" label="A letter to the management" when="every(p in passenger: p.stage == gone) and some(p in passenger: p.verdict == harsh)">
    <line>The complaint comes on Thursday. It runs to four pages, and is correct.</line>
    <line>"They've spelt your name right. That's never good," says Maureen.</line>
  </ending>
  <ending name="sieve" label="Open borders" when="every(p in passenger: p.stage == gone) and count(p in passenger: p.verdict != right) at least 2">
    <line>Beyond the frosted door, somebody is laying out a picnic.</line>
    <line>"They're short of a greeter at the duty free. I've put in a word," says Maureen.</line>
  </ending>
  <ending name="probation" label="Two out of three" when="every(p in passenger: p.stage == gone)">
    <line>Maureen finds the box marked "Adequate", and ticks it lightly, in pencil.</line>
    <line>"Same time tomorrow," says Maureen.</line>
  </ending>
  <ending name="relieved" label="Change of shift" when="now at least 9m30s">
    <line>The next shift comes in with its coats on, and looks at the queue.</line>
    <line>"Walk. Don't explain," says Maureen.</line>
  </ending>
</scenario>
