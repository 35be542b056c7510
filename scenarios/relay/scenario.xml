<scenario format="1" title="Dead Air" length="8m">
  <!-- Lantern Nine can transmit once a month, at midnight. Three of its crew dread what is in tonight's packet,
       and one of them steals the transmitter's crystal. Only then does a liner call for help. -->

  <clock starts="23:40" rate="3"/>
  <scene name="evening">
    <line>Lantern Nine is a relay station, a long way from anywhere. Once a month, at midnight, its dish lines up with home and it sends everything in its memory.</line>
    <line>Isa works the radio. It is twenty to twelve.</line>
  </scene>
  <scene name="night" when="times(roll_call) over 0"/>
  <scene name="countdown" when="times(mayday) over 0" clock="23:50" effect="for every s in suspect: (believes(linnet, s.place) = s.cabin; believes(isa, s.place) = s.cabin)">
    <line>Ten minutes to midnight.</line>
  </scene>

  <!-- The station. From the gantry one can look down into the cold room without being seen. -->
  <place name="control" label="the control room" at="0 0" size="8 8"/>
  <place name="spine" label="the long corridor" at="0 8" size="24 4"/>
  <place name="office" label="the chief's office" at="-9 13"/>
  <place name="sickbay" at="9 13"/>
  <place name="workshop" at="-15 8"/>
  <place name="cold_room" at="0 13"/>
  <place name="gantry" at="0 19"/>
  <way between="control spine"/> <way between="spine office"/> <way between="spine sickbay"/>
  <way between="spine workshop"/> <way between="spine cold_room"/> <way between="spine gantry"/>
  <door name="grating" between="gantry cold_room" closed="true" sight="from == gantry"/>

  <kind name="suspect" is="character"/>
  <property name="saboteur" of="world" type="suspect"/>
  <property name="accused" of="world" type="suspect"/>
  <property name="gathered" of="world"/>
  <property name="outcome" of="world" type="found given_back confessed lost"/>
  <property name="cabin" of="suspect" type="place"/>
  <property name="coat" of="suspect" type="suspect"/>
  <property name="rumour" type="suspect"/>
  <property name="hooded" of="suspect"/>
  <property name="questioned" of="suspect"/>
  <property name="begged" of="suspect"/>
  <trait name="conscience"/>
  <mood name="afraid" fades="20m" icon="fear"><line>[me] holds [me:their] breath.</line></mood>
  <mood name="ashamed" fades="20m"><line>[me] cannot look at anyone.</line></mood>

  <prop name="crystal" in="cold_room"/>
  <character name="isa" pronouns="she" in="control"/>
  <character name="brandt" kind="suspect" pronouns="she" in="control" plan="night_of(me)" set="cabin = office; conscience = random(0, 1)"/>
  <character name="quill" kind="suspect" pronouns="he" in="control" plan="night_of(me)" set="cabin = sickbay; conscience = random(0, 1)"/>
  <character name="okoro" kind="suspect" pronouns="he" in="control" plan="night_of(me)" set="cabin = workshop; conscience = random(0, 1)"/>
  <character name="linnet" pronouns="she" in="control" plan="truant(me)"/>
  <player is="isa" may="go question plead"/>

  <given effect="world.saboteur = if chance(1 / 3) then brandt else if chance(0.5) then quill else okoro"/>
  <given effect="for every c in character: if c != world.saboteur then believes(c, world.saboteur) = unknown"/>

  <!-- What each of them stands to lose. -->
  <event name="roll_call" at="control" planned="false" trigger="world.scene == evening">
    <line by="isa" for="4s">Tonight's packet. Chief Brandt's log, with the ninth of March in it.</line>
    <line by="brandt" to="isa" for="5s">The night a dying tug called us for six hours, and I slept. You can say it. The inquiry will.</line>
    <line by="isa" for="3s">Crew medicals. Doctor Quill's own as well, this time.</line>
    <line by="quill" manner="hands in his pockets" for="4s">A slight tremor. They strike you off for slight.</line>
    <line by="isa" for="3s">And one letter, Okoro to Mrs Okoro.</line>
    <line by="okoro" to="isa" for="4s">I was drunk. I told her to stop waiting for me. Can't you take it out?</line>
    <line by="isa" to="okoro" for="4s">It's sealed. It all goes at midnight, or it all gets wiped.</line>
    <line for="3s">Nobody says anything. Linnet, the apprentice, edges toward the door while they are not saying it.</line>
  </event>

  <!-- Each suspect goes off alone. Two make their peace with the packet, and one does not. -->
  <plan name="night_of" roles="me:suspect">
    <wait until="world.scene != evening"/>
    <any>
      <do action="replay_log(me)" when="me == brandt"/>
      <do action="thread_needle(me)" when="me == quill"/>
      <do action="reread_letter(me)" when="me == okoro"/>
    </any>
    <any>
      <all when="world.saboteur != me">
        <do action="resign_self(me)"/>
        <wait until="world.scene == countdown"/>
        <do action="make_ready(me)"/>
      </all>
      <all when="world.saboteur == me">
        <wait for="8s"/>
        <do action="take_coat(me, owner)" pick="owner:suspect" cost="random(0, 1) - (if owner == me then 0.2 else 0)"/>
        <do action="pull_crystal(me)"/>
        <do action="shed_coat(me)"/>
        <do action="lock_away(me, me.cabin)"/>
        <wait until="world.scene == countdown"/>
        <do action="waver(me)"/>
      </all>
    </any>
  </plan>

  <action name="replay_log" roles="me:suspect" at="office" takes="10s">
    <line>Brandt plays the ninth of March again, with the sound low. A man's voice asks if anyone is there.</line>
    <line by="brandt">{Thirty-one years, and that's the night they'll read.|Wake up, you stupid woman. Wake up.}</line>
  </action>
  <action name="thread_needle" roles="me:suspect" at="sickbay" takes="10s">
    <line>Quill tries to thread a suture needle. On the fifth try he drops it.</line>
    <line by="quill">{And what is a doctor, afterwards? A man with a bag.|One more year. I could be careful for one more year.}</line>
  </action>
  <action name="reread_letter" roles="me:suspect" at="workshop" takes="10s">
    <line>Okoro, the rigger, reads his copy of the letter. It has not improved.</line>
    <line by="okoro">{"Marry the dentist." Why did I put that?|Six years she's waited. And she always does what I ask.}</line>
  </action>
  <action name="resign_self" roles="me:suspect" takes="5s">
    <line by="me" when="me == brandt">Let them read it. Somebody ought to hear that man.</line>
    <line by="me" when="me == quill">Well. Better now than with someone open on the table.</line>
    <line by="me" when="me == okoro">I'll write another. She'll only hate me for a month.</line>
  </action>
  <action name="make_ready" roles="me:suspect" takes="2s">
    <line when="me == brandt">Brandt plots the Marguerite's drift, and checks it twice. This time she is awake.</line>
    <line when="me == quill">Quill works out how long nine hundred people can stretch three weeks of air. It is not a month.</line>
    <line when="me == okoro">Okoro empties every drawer in the workshop. He knows that there is no spare.</line>
  </action>

  <!-- The theft. In a hooded coat, the thief is taken for whoever's name is on its back. -->
  <guise of="x:suspect" as="x.coat" by="sight" when="x.hooded and x.place == cold_room"/>
  <action name="take_coat" roles="me:suspect owner:suspect" at="spine" takes="3s" effect="me.coat = owner; me.hooded = true">
    <line when="owner == me">Three hooded coats hang by the cold room, each with a name across the back. [me] puts on [me:their] own.</line>
    <line when="owner != me">Three hooded coats hang by the cold room, each with a name across the back. In the dark, [me] takes [owner]'s.</line>
  </action>
  <action name="pull_crystal" roles="me:suspect" at="crystal" takes="8s" interest="1" secret="true" interruptible="false" effect="crystal.holder = me">
    <phrase>pull the crystal</phrase>
    <phrase form="past">[me] pulled the crystal</phrase>
    <line>[me] reaches into the transmitter, at forty below, and twists out the crystal. The hum of the station stops.</line>
    <line by="me" manner="a whisper" when="isa.place != cold_room">It's only the post. Nobody ever died of late post.</line>
    <line when="isa.place == cold_room">The lamps die with it. Isa grabs at a sleeve, and is left holding frost.</line>
  </action>
  <action name="shed_coat" roles="me:suspect" at="spine" takes="1s" effect="me.hooded = false"><line>[me] hangs the coat back on its hook.</line></action>
  <action name="lock_away" roles="me:suspect room:place" at="room" takes="4s" effect="crystal.place = none">
    <line>[me] shuts the crystal in [me:their] strongbox, and spins the dial.</line>
    <line by="me" to="isa" when="sees(isa, me)" manner="too quickly">A spare valve. I like to keep one by me.</line>
  </action>
  <action name="waver" roles="me:suspect" takes="6s">
    <line>[me] gets two numbers into the combination, and stops.</line>
    <line by="me">{They'd see me carrying it. They'd all know. There's time, I'll think of something.|Nine hundred. But if I walk out with it now, I'm the one who took it.}</line>
  </action>

  <!-- Linnet is where she should not be. She keeps what she saw to herself until she learns what it will cost. -->
  <plan name="truant" roles="me:character">
    <wait until="world.scene != evening"/>
    <do action="stargaze(me)"/>
    <wait until="world.scene == countdown"/>
    <do action="confide(me, friend, me.rumour)" pick="friend:suspect" when="friend != me.rumour" done="world.gathered"/>
  </plan>
  <action name="stargaze" roles="me:character" at="gantry" takes="5s">
    <line>Linnet is forbidden the gantry, which has the only window. She lies down on the grating, over the cold room, and looks for the Sun.</line>
  </action>
  <reaction for="linnet" on="pull_crystal(?who)" effect="me.rumour = who; me.afraid = 1"/>
  <action name="confide" roles="me:character friend:suspect who:suspect" at="friend" takes="12s" loudness="whisper"
          effect="tells(me, friend, finished(pull_crystal(who))); friend.rumour = who">
    <line by="me" to="friend">I was on the gantry. I know I'm not allowed. I saw who did it.</line>
    <line by="friend" to="me" when="friend == world.saboteur" manner="very still">Did you?</line>
    <line by="me" to="friend">It was [who]. I read the name on the coat.</line>
    <line by="friend" to="me" when="friend == world.saboteur">[who]. Yes. You were right to come to me.</line>
    <line by="friend" to="me" when="friend != world.saboteur">{Stay where there are people. I'll tell Isa.|God help us. Isa had better hear this.}</line>
  </action>

  <!-- By the time that it reaches Isa, the coat has dropped out of the story. -->
  <social for="isa brandt quill okoro linnet" roam="true"/>
  <rule name="pass_on" roles="me:suspect to:character what:task" appeal="2" takes="7s" loudness="whisper"
        when="to == isa and heard(me, linnet, finished(what)) and not heard(to, me, finished(what)) and world.scene == countdown and not world.gathered"
        effect="tells(me, to, finished(what)); to.rumour = me.rumour">
    <phrase>tell [to] that [what:past]</phrase>
    <line by="me" to="to">[what:past]. The girl saw it, {plain as day|with her own eyes}.</line>
    <line by="to" to="me">Saw a face?</line>
    <line by="me" to="to">{She seemed very sure.|I didn't ask.}</line>
  </rule>

  <!-- The liner calls, and every speaker on the station carries it. -->
  <director>
    <goal event="mayday"/>
    <goal event="muster"/>
  </director>
  <event name="mayday" loudness="shout" when="times(lock_away) over 0">
    <resumed><line>Isa presses the headset to her ear.</line></resumed>
    <line by="isa" manner="into her headset" for="4s">Test. Test. We can hear, but we can't send. Somebody has had the crystal out.</line>
    <line for="4s">A voice comes out of the static. Isa listens, and then puts it through every speaker on the station.</line>
    <line for="7s">"Lantern Nine, this is the liner Marguerite. Our reactor is out. We have nine hundred aboard, and air for three weeks. You are all we can reach. Please relay."</line>
    <line by="isa" for="6s">All hands. If that doesn't go at midnight, the next chance is in a month. Whoever has my crystal, you didn't know. Now you do.</line>
  </event>
  <reaction for="suspect" on="confide(_, me, _)" when="world.saboteur == me" effect="me.ashamed += 0.2"/>

  <!-- What Isa can do with the minutes that are left. -->
  <action name="go" roles="me:character there:place" at="there" when="world.scene != evening and not world.gathered and not doing(mayday)">
    <phrase>go to [there]</phrase>
    <fails><line>[me] remembers that she is wanted at her desk.</line></fails>
  </action>
  <action name="question" roles="me:character who:suspect" at="who" takes="10s" when="world.scene == countdown and not world.gathered and not who.questioned" effect="who.questioned = true">
    <phrase>ask [who] where [who:they] [who:was|were]</phrase>
    <line by="me" to="who">Where were you when the hum stopped?</line>
    <line by="who" to="me" when="who == brandt">In my office, listening to a dead man.</line>
    <line by="who" to="me" when="who == quill">In the sickbay, losing to a needle.</line>
    <line by="who" to="me" when="who == okoro">In the workshop, reading my collected works.</line>
    <line when="who == world.saboteur">The tips of [who]'s fingers are white with frostbite.</line>
    <line when="who != world.saboteur">[who] grips Isa's wrist to say it. [who:their] fingers are warm.</line>
  </action>
  <action name="plead" roles="me:character who:suspect" at="who" takes="10s" when="world.scene == countdown and not world.gathered and not who.begged"
          effect="who.begged = true; if who == world.saboteur then who.ashamed += 0.6">
    <phrase>plead with [who]</phrase>
    <line by="me" to="who">{They've started reading me the passenger list. Sixty of them are children.|She's still calling. She thinks we haven't heard.|I don't care who it was. I only want it back.}</line>
    <line by="who" to="me">{Why tell me?|If I had it, you'd have it.|I heard her, Isa. We all did.}</line>
  </action>

  <!-- Three strongboxes, and time to cut one. -->
  <event name="last_call" when="world.scene == countdown and since(mayday) over 75s and not doing(pass_on)" loudness="shout" effect="world.gathered = true">
    <line by="isa" manner="over the speakers" for="3s">I can't wait any longer. Everyone to the control room. Now.</line>
  </event>
  <event name="muster" at="control" when="world.gathered">
    <line by="isa" for="5s">It's in one of your three strongboxes, and there's time to cut one open. Will anybody save me the trouble?</line>
    <line by="brandt" for="3s">Mine holds company ciphers. It stays shut.</line>
    <line by="quill" for="3s">Mine, the morphine. Likewise.</line>
    <line by="okoro" for="3s">If they're not opening theirs, I'm not.</line>
    <line by="linnet" to="isa" for="2s">Isa? Which?</line>
    <choice who="isa" timeout="15s" default="trust_linnet">
      <option name="name_brandt" label="Cut open Brandt's box"><line by="isa">Yours, Chief.</line></option>
      <option name="name_quill" label="Cut open Quill's box"><line by="isa">Yours, Doctor.</line></option>
      <option name="name_okoro" label="Cut open Okoro's box"><line by="isa">Yours, Okoro.</line></option>
      <option name="offer_amnesty" label="Put out the lights, and ask for it back"><line by="isa" for="5s">None. I'm putting out every light for one minute. I want it on my desk, and I'll never ask who.</line></option>
      <option name="trust_linnet" label="Go by what Linnet saw"><line by="isa" to="linnet">You're the only one who saw anything. Point.</line></option>
    </choice>
  </event>
  <action name="name_brandt" roles="me:character" effect="world.accused = brandt"/>
  <action name="name_quill" roles="me:character" effect="world.accused = quill"/>
  <action name="name_okoro" roles="me:character" effect="world.accused = okoro"/>
  <action name="trust_linnet" roles="me:character" effect="world.accused = linnet.rumour"/>

  <event name="caught" roles="who:suspect" at="control" planned="false" trigger="who == world.accused and who == world.saboteur" effect="world.outcome = found">
    <line for="8s">They drag in [who]'s strongbox, and Isa burns through the hinge. The crystal is inside, still furred with frost.</line>
    <do action="explain(who)"/>
    <line by="isa" to="who" for="3s">And when you heard the Marguerite?</line>
    <line by="who" to="isa" for="4s">I kept thinking, I'll say so in a minute.</line>
  </event>
  <action name="explain" roles="me:suspect" takes="4s">
    <line by="me" when="me == brandt">I wanted one night wiped. I didn't want to be the woman who let a ship go unanswered.</line>
    <line by="me" when="me == quill">It was my medical. I only wanted to go on being a doctor.</line>
    <line by="me" when="me == okoro">It was the letter. I only wanted her to keep waiting.</line>
  </action>

  <event name="wronged" roles="who:suspect" at="control" planned="false" trigger="who == world.accused and who != world.saboteur">
    <line by="who" for="3s">{I never left my room.|Me? Go on, then. Waste it.}</line>
    <line for="8s">They drag in [who]'s strongbox, and Isa burns through the hinge. She turns it upside down. There is no crystal.</line>
    <line by="linnet" for="3s" when="linnet.rumour == who">But it was your coat!</line>
    <line by="who" to="linnet" for="3s" when="linnet.rumour == who">It hangs in the corridor, Linnet. It fits everybody.</line>
    <line for="5s">The Marguerite is still calling. She has begun to apologise for the trouble.</line>
  </event>
  <reaction for="suspect" on="wronged(_)" when="world.saboteur == me" effect="me.ashamed += 0.8 * me.conscience"/>
  <reaction for="suspect" on="offer_amnesty(_)" when="world.saboteur == me" effect="me.ashamed += 0.9 * me.conscience"/>

  <!-- It comes down to whether the thief is ashamed enough. -->
  <event name="own_up" roles="who:suspect" at="control" planned="false" trigger="times(wronged) over 0 and who == world.saboteur and who.ashamed at least 0.45" effect="world.outcome = confessed">
    <line by="who" for="4s">Stop. It's in mine. Nineteen, four, sixty. Run, Linnet.</line>
    <do action="explain(who)"/>
  </event>
  <event name="give_back" roles="who:suspect" at="control" planned="false" trigger="times(offer_amnesty) over 0 and who == world.saboteur and who.ashamed at least 0.45" effect="world.outcome = given_back">
    <line for="10s">Darkness. Five people breathe, and then four. A long way off, a dial clicks. Footsteps come back, and something is set down on the desk.</line>
  </event>
  <event name="hold_out" roles="who:suspect" at="control" planned="false" effect="world.outcome = lost"
         trigger="who == world.saboteur and who.ashamed under 0.45 and times(own_up) + times(give_back) == 0 and (since(wronged) under 1m or times(offer_amnesty) over 0)">
    <line for="4s" when="times(offer_amnesty) over 0">Darkness. Five people breathe, and nobody moves.</line>
    <line for="6s">[who] opens [who:their] mouth, thinks of having to explain the last ten minutes, and closes it again.</line>
  </event>

  <ending name="caught" label="The Right Box" when="world.outcome == found">
    <line>At midnight the Marguerite's call goes home, and the log, the medicals and the letter go after it. Isa adds one line to the packet. It is a name.</line>
  </ending>
  <ending name="confessed" label="Nineteen, Four, Sixty" when="world.outcome == confessed">
    <line>Linnet runs. The crystal goes in with four seconds to spare, and nine hundred people will be met. The five on Lantern Nine have two more years of breakfasts together.</line>
  </ending>
  <ending name="amnesty" label="No Questions" when="world.outcome == given_back">
    <line>The lights come up on the crystal, and on three people looking at the floor. The call goes home at midnight. Isa keeps her word, and never looks at anybody's fingers.</line>
  </ending>
  <ending name="dead_air" label="Dead Air" when="world.outcome == lost">
    <line>Midnight passes. The packet is wiped: the log, the medicals, the letter. The Marguerite calls for twenty-two days, and Isa leaves it on every speaker.</line>
  </ending>

  <test name="Any of the three may be the thief" seeds="1..100">
    <expect story="pull_crystal(brandt)" share="20%..47%"/>
    <expect story="pull_crystal(quill)" share="20%..47%"/>
    <expect story="pull_crystal(okoro)" share="20%..47%"/>
  </test>
  <test name="Left alone, what Linnet saw reaches Isa, and the story ends in three to six minutes" seeds="1..100">
    <expect story="pull_crystal; mayday; confide(linnet, ?friend, _); pass_on(?friend, isa, _); trust_linnet(isa)"/>
    <expect ending="caught confessed dead_air" finally="now over 3m and now under 6m"/>
  </test>
  <test name="A borrowed coat gets the wrong box opened" seeds="1..100">
    <expect never="take_coat(?thief, ?owner) when thief != owner; caught"/>
    <expect story="wronged" share="25%..65%"/>
  </test>
  <test name="Isa can ignore the rumour, and be right" seeds="1..30">
    <given effect="world.saboteur = quill; for every c in suspect: believes(c, world.saboteur) = quill"/>
    <player on="mayday" after="2s" does="question(isa, quill)"/>
    <player answers="name_quill"/>
    <expect story="question(isa, quill); caught(quill)" ending="caught"/>
  </test>
  <test name="A thief who has been pleaded with takes the amnesty" seeds="1..30">
    <given effect="world.saboteur = okoro; okoro.conscience = 0; for every c in suspect: believes(c, world.saboteur) = okoro"/>
    <player on="mayday" after="2s" does="plead(isa, okoro)"/>
    <player answers="offer_amnesty"/>
    <expect ending="amnesty"/>
  </test>
  <test name="The story ends however much Isa wanders" seeds="1..30">
    <player at="2s" does="go(isa, gantry)"/>
    <player on="started muster" after="20s" does="go(isa, spine)"/>
    <player on="trust_linnet(_)" after="5s" does="go(isa, spine)"/>
    <expect ending="caught confessed dead_air"/>
  </test>
  <test name="A hard thief who has not, does not" seeds="1..30">
    <given effect="for every c in suspect: c.conscience = 0"/>
    <player answers="offer_amnesty"/>
    <expect ending="dead_air"/>
  </test>
</scenario>
