<?xml version="1.0" encoding="UTF-8"?>
<!--
  Each {choice} is rolled apart from the others, so every answer has to fit every question. A joke
  whose halves depend on each other lives inside one option.

  An act that is interrupted starts again from its first line. Most scenes here are therefore short
  and not interruptible, and the plans put the slack into waits, which can be broken silently.
  Ines's errands leave the face channel free, so that she can notice things on her way.
-->
<scenario format="1">

  <!-- ===== Both leads ===== -->

  <action name="open_door" interest="1" roles="me:character" at="bedroom_door" takes="2s" interruptible="false" channels="legs hands voice" effect="bedroom_door.closed = false">
    <phrase>open [bedroom_door]</phrase>
    <line>[me] {lifts, shoves and opens|leans on the sticky part, and opens} [bedroom_door].</line>
  </action>

  <action name="pick_up" roles="me:character it:prop" at="it" takes="3s" interruptible="false" channels="legs hands voice" when="it.holder == none" effect="it.holder = me">
    <line>[me] {tucks [it] under one arm|picks up [it] and blows the dust off|makes off with [it]}.</line>
    <fails><line>[me] reaches for [it], but somebody has got there first.</line></fails>
    <missing takes="4s"><line>[me] {pats the place where [it] ought to be, in case it has merely gone invisible|looks for [it], looks away, and looks back quickly. It is still not there}.</line></missing>
  </action>

  <action name="ask_where" roles="me:character oracle:character it:prop" at="oracle" takes="9s" interruptible="false" channels="legs hands voice"
          succeeds="it.holder == none" effect="believes(me, it.place) = it.place; believes(me, it.holder) = none">
    <line by="me" to="oracle">{Have you seen|You haven't come across} [it]? {It isn't where I thought it was.|I could have sworn I knew where it was.}</line>
    <line by="oracle" to="me">{Nothing moves in this building without my knowing. My second husband tried.|I don't pry, dear. I keep a log.|I once found my first husband in Portugal. This is nothing.}</line>
    <line>[oracle] points, without looking.</line>
    <fails takes="7s">
      <line by="me" to="oracle">Have you seen [it]?</line>
      <line by="oracle" to="me">{Somebody's had it, dear. Grieve, and move on. I give it a fortnight, as a rule.|Taken from us. Like my third, and with about as much warning.}</line>
    </fails>
    <missing><line>For the first time in living memory, [oracle] is not just behind [me].</line></missing>
  </action>

  <!-- ===== Wilf finds out what she likes ===== -->

  <action name="resolve" roles="me:character" takes="14s..22s">
    <line>[me] {addresses his mirror|does up his good cardigan|stands on the only part of his floor that is not bed}.</line>
    <line by="me">{Tonight I ask Ines to dinner. Three years is long enough to be about to.|Ines. Dinner. Tonight. I have fought a parking fine, I can do this.|Today is the day I ask Ines out. Yesterday was a rehearsal. So was last year.}</line>
    <line by="me">{I just need a present, some courage, and a different personality.|First, find out what she likes. Then be near it.|But not empty-handed. What does she like? Why have I only ever asked about the bins?}</line>
  </action>

  <action name="read_diary" roles="me:character book:prop it:gift" at="book" takes="20s..26s" interruptible="false"
          when="book.holder == none" succeeds="not sees(ines, me)"
          effect="me.snooped = true; believes(me, ines.likes) = it">
    <line>[me] {knocks [book] open by accident, at the third attempt|dusts [book], page by page|reads [book] with one eye shut, so that it only half counts}.</line>
    <line by="me" manner="reading">{"Nobody knows how much I love [it]."|"Tuesday. Thought about [it] again."|"If anyone ever gave me [it], I would be helpless."} {Underlined twice!|She's drawn it. With little lines coming off.|Oh, I'm a terrible person. What's on the next page?}</line>
    <fails takes="5s"><line>[me] reaches for [book], realises that he is not alone, and inspects the wall for damp.</line></fails>
    <missing takes="6s">
      <line>[me] {feels under the pillow|lifts the pillow, and then the mattress}. No diary.</line>
      <line by="me">{Somebody's taken it. What kind of person goes through her things?|Gone. Is nothing private in this flat?}</line>
    </missing>
  </action>

  <!-- succeeds is how a secret is kept: with Ines in earshot he loses his nerve, and tries elsewhere. -->
  <action name="ask_bex" roles="me:character pal:character it:gift" at="pal" takes="22s" interruptible="false"
          succeeds="not hears(ines, me)" effect="believes(me, ines.likes) = it; pal.in_on_it = true">
    <line by="me" to="pal" manner="leaning close">{What would Ines like as a present? I'm asking for a friend. The friend is me.|If someone wanted to give Ines something. Romantically. What, medically, would you advise?}</line>
    <line>[pal] {takes his wrist, and gazes at her watch|holds his face in both hands, and looks deep into his pupils}. From a distance, it could be love.</line>
    <line by="pal" to="me">{Chronic crush, three years untreated.|I've seen this on the ward. It's usually wind.|I've been up for thirty hours and you're the worst case yet.} Give her [it]. {Once, before food.|Come back if it spreads.}</line>
    <fails takes="7s">
      <line by="me" to="pal">[pal], in confidence, what does Ines...</line>
      <line>He notices Ines.</line>
      <line by="me" to="pal">{...think about the bins? No, don't tell me. I like the mystery.|...rhyme with? It's for a crossword. Goodbye.}</line>
    </fails>
    <missing><line>[me] cannot find [pal], who can sleep anywhere.</line></missing>
  </action>

  <action name="ask_gideon" roles="me:character pal:character it:gift" at="pal" takes="20s" interruptible="false"
          succeeds="not hears(ines, me)" effect="believes(me, ines.likes) = it">
    <line by="me" to="pal">{You understand people. What would Ines like as a present?|I need a present for Ines. Any ideas?}</line>
    <line by="pal" to="me">{Love the ask.|Great question. Let me own that.|Stop. I've run the numbers.} It's [it]. {She's the core demographic.|I have never been this sure, and I was sure about the edible umbrella.|A hundred and ten per cent.}</line>
    <line>[pal] has {never been right about anything|had two conversations with Ines, and did the talking in both}.</line>
    <fails takes="6s">
      <line by="me" to="pal">[pal], about Ines...</line>
      <line>Ines looks round.</line>
      <line by="me" to="pal">...there she is. Good. That was all.</line>
    </fails>
    <missing><line>[pal] is out of office.</line></missing>
  </action>

  <action name="guess" roles="me:character it:gift" takes="6s" effect="believes(me, ines.likes) = it">
    <line by="me" manner="to himself">{Eeny, meeny, miny... [it]. That's science.|[it]. People like [it]. She's people.}</line>
  </action>

  <!-- ===== Wilf finds his nerve ===== -->

  <action name="dictate" roles="me:character it:machine" at="it" takes="24s" interruptible="false" when="it.holder == none"
          succeeds="not hears(ines, me)" effect="it.confessed = true; me.nervous -= 0.3">
    <line>To hear how it sounds, [me] presses the red button on [it].</line>
    <line by="me" manner="into the microphone">Ines, it's Wilf. {From the flat.|From across the hall.} {I think you're wonderful.|I'd listen to you read out a gas bill.} Will you have dinner with me?</line>
    <line by="me">{Now, erase. That'll be this one.|And wipe that, obviously.}</line>
    <line>{He presses the button marked Treble, and is satisfied.|He presses Stop twice, firmly, and considers it erased.}</line>
    <fails takes="4s"><line>[me] clears his throat at [it], finds that he has an audience, and says "Testing".</line></fails>
    <missing><line>[me] had meant to practise into [it], but it has gone.</line></missing>
  </action>

  <action name="rehearse" roles="me:character" at="coat_stand" takes="22s" interruptible="false" succeeds="not hears(ines, me)"
          effect="me.nervous -= 0.3">
    <line>[me] takes Ines's raincoat tenderly by the sleeve.</line>
    <line by="me" manner="to the raincoat">{Ines, you eat. I eat. I've been thinking we could overlap.|Ines, I adore you, and there's a two-for-one on noodles.|Ines. Dinner. You don't have to answer now. You're a coat.}</line>
    <line>{The raincoat does not say no.|The raincoat slides off its hook and into his arms. It is going better than he dared hope.}</line>
    <fails takes="5s"><line>[me] takes Ines's raincoat tenderly by the sleeve, sees Ines, and checks the washing label.</line></fails>
  </action>

  <action name="take_sherry" interest="0.7" roles="me:character host:character" at="host" takes="22s" interruptible="false"
          effect="me.nervous = 0; me.bold += 0.25">
    <phrase>take a sherry from [host]</phrase>
    <line by="host" to="me">{You look like my first husband, dear. Towards the end.|I know that face. My second husband wore it up the aisle.} Drink this.</line>
    <line>[host] produces a sherry from her handbag, already poured.</line>
    <line by="me" to="host" manner="hoarsely">{I can't feel my fear. Or my teeth.|Is it meant to be chewy?|I could fight a horse.}</line>
    <missing><line>[me] could do with a sherry, but [host] is nowhere to be found.</line></missing>
  </action>

  <action name="pep_talk" roles="me:character coach:character" at="coach" takes="24s" interruptible="false"
          succeeds="not hears(ines, me)" effect="me.nervous = random(0.2, 1); me.bold += 0.15">
    <line by="me" to="coach">{How do you ask someone out?|I'm going to ask Ines out. Say something encouraging.}</line>
    <line by="coach" to="me">{Don't ask her out. Invite her to get in early on a dinner.|You're not single, Wilf. You're in stealth mode.|Fail fast. I've been dumped during a starter.}</line>
    <line by="me" to="coach">And if she says no?</line>
    <line by="coach" to="me">{Then you share a bathroom with her for ever. Huge learning.|Then we sunset you.|Ninety per cent of these things fail. Isn't that exciting?}</line>
    <fails takes="4s"><line>[me] opens his mouth to confide in [coach], sees Ines, and turns it into a yawn.</line></fails>
    <missing><line>[coach] is out of office.</line></missing>
  </action>

  <action name="paper_bag" roles="me:character" takes="10s" interruptible="false" effect="me.nervous = 0.4">
    <line>[me] breathes into a paper bag. {It still has a sandwich in it.|It bursts.|He carries a spare.}</line>
  </action>

  <action name="dither" roles="me:character" at="window" takes="20s..30s" channels="legs hands voice" effect="me.rebuff = none">
    <line>{[me] waits for the right moment. Several go by.|[me] decides to go in on the count of three, and gets to two hundred.|[me] explains his position to a pigeon. The pigeon has to be somewhere.|[me] tries leaning casually on the windowsill, four different ways.|[me] changes into his other cardigan, and then changes back.|[me] makes a list of reasons to ask her now, and starts copying it out neatly.}</line>
  </action>

  <action name="freeze" roles="me:character love:character" takes="3s" channels="face">
    <line>[love] is in his actual room. [me] {keeps very still, and is taken for laundry|prepares a remark, which will be ready by Sunday|says "Help yourself", at a pitch only dogs can hear}.</line>
  </action>

  <!-- ===== Wilf makes a gesture ===== -->

  <action name="present" roles="me:character it:gift love:character" at="love" takes="9s" interruptible="false"
          when="it.holder == me" effect="it.holder = love; me.offered = true">
    <line>[me] holds out [it] to [love], {at arm's length, like a summons|slightly too hard}.</line>
    <line by="me" to="love">{This is for you. No reason. It was in the flat.|I saw this and thought of you. I was thinking of you anyway. Here.|Happy Thursday.}</line>
    <fails><line>[me] holds out his hands to [love]. There is nothing in them. He waggles them.</line></fails>
    <missing><line>[me] carries [it] round the flat, and cannot find [love].</line></missing>
  </action>

  <action name="leave_gift" roles="me:character it:gift" at="front_door" takes="12s" interruptible="false" when="it.holder == me"
          succeeds="not sees(ines, me)" effect="it.holder = none; me.offered = true">
    <line>[me] cannot face handing it over. He leaves [it] on the mat with a note: "{To the most remarkable woman in this building|For the lady I hear through the wall|You know who you are}. Love, Wilf."</line>
    <fails><line>[me] bends to leave something on the mat, loses his nerve, and reties a slipper.</line></fails>
  </action>

  <action name="commission" interest="0.7" roles="me:character poet:character" at="poet" takes="16s" interruptible="false">
    <phrase>commission a poem from [poet]</phrase>
    <line by="me" to="poet" manner="whispering">{Never mind presents. Have you got a love poem I could borrow?|I've given up on presents. I need a poem. Something romantic.}</line>
    <line by="poet" to="me">{Take this. It's my lightest. Hardly anyone drowns.|All poems are love poems. This one is also about mould.|Here. I wrote it for a wedding. They asked me to leave.}</line>
    <missing><line>[poet] has withdrawn from the world, or at least the flat.</line></missing>
  </action>

  <action name="recite" roles="me:character love:character" at="love" takes="14s" interruptible="false"
          effect="me.offered = true; if love.jealous under 0.5 and love.cross under 0.5 then love.charmed += random(0.2, 0.9)">
    <line by="me" to="love" manner="reading">{"Your eyes are two wells. Something has died in the left one."|"Come, let us rot at a similar speed."|"I think of you as the damp thinks of the wall."} I should have read this first.</line>
    <line by="love" to="me">{Nobody has ever said that to me.|Is that a threat, Wilf?|I'm going to need a minute with that.}</line>
    <missing><line>[me] has a poem, and nobody to do it to.</line></missing>
  </action>

  <action name="lie_low" roles="me:character fan:character" at="window" takes="25s..35s" interruptible="false" channels="legs hands voice">
    <line>[me] {lies under his bed for a while, and thinks about Canada|tries his window, but it is four floors down|drafts a short will}. There is nothing for it: he will have to tell [fan].</line>
  </action>

  <action name="let_down" roles="me:character fan:character" at="fan" takes="12s" interruptible="false"
          succeeds="chance(0.2 + 0.6 * me.bold)" effect="me.admirer = none; fan.charmed = 0">
    <line by="me" to="fan">{I'm so sorry. It was meant for somebody else.|There's been a mistake. You're wonderful, but it went to the wrong person.}</line>
    <line by="fan" to="me">{I see. I'm keeping it.|Then we shall never speak of this. And I'm keeping it.}</line>
    <fails takes="12s">
      <line by="me" to="fan">{The thing is... what I'm trying to say is...|About that note. I have to be honest with you...}</line>
      <line by="fan" to="me">{Hush. You don't have to say it. Eight o'clock?|I know. I feel it too. Eight o'clock?}</line>
      <line by="me" to="fan" manner="faintly">{Lovely.|I'll get my coat.}</line>
    </fails>
    <missing takes="3s"><line>[me] looks for [fan], not very hard.</line></missing>
  </action>

  <!-- ===== Wilf asks ===== -->

  <action name="hover" roles="me:character love:character" at="love" takes="12s" interruptible="false" effect="me.nervous += 0.15; love.waylaid = true">
    <line by="me" to="love">{[love]! You're here. Where you live.|[love]. I've been meaning to ask. Is it green bin this week?|So. Ceilings, eh?|[love], do you ever... have you ever... is that a new elbow?}</line>
    <line by="love" to="me">{Did you want something, Wilf?|Are you all right? You're sort of vibrating.|Is this going somewhere? Only I'm on a deadline.}</line>
    <missing><line>[me] has his opening line ready, and cannot find [love].</line></missing>
  </action>

  <!-- A behaviour can choose lines by a condition. Here it gives each housemate their own voice. -->
  <behavior name="be_shooed" roles="me:character other:character">
    <face to="other"/>
    <lines/>
    <fallback>
      <sequence><check when="other == bex"/><line by="other" to="me" for="4s">{Fine. If he faints, roll him on his side.|I'm going. Shout if there's blood.}</line></sequence>
      <sequence><check when="other == gideon"/><line by="other" to="me" for="4s">{Say no more. I'll take myself offline.|A breakout session. Love it.}</line></sequence>
      <sequence><check when="other == fen"/><line by="other" to="me" for="4s">{Everyone asks me to leave in the end. You were quicker than most.|I'll go and be unwanted in another room.}</line></sequence>
      <line by="other" to="me" for="4s">{Of course, dear. I hear better from outside.|I've left better men than you, dear.}</line>
    </fallback>
  </behavior>
  <action name="shoo" roles="me:character other:character" at="other" takes="4s" behavior="be_shooed" interruptible="false">
    <line by="me" to="other">{[other], could you be somewhere else? Anywhere. You pick.|[other], I think I heard your name. A long way off.|[other], we need the room.}</line>
    <missing><line>[other] has already gone, which saves [me] a speech.</line></missing>
  </action>

  <action name="ask_out" roles="me:character love:character" at="love" takes="10s" interruptible="false"
          succeeds="love.jealous under 0.5 and love.cross under 0.5 and (love.charmed over 0.4 or love.taped)">
    <line by="me" to="love">{[love], will you have dinner with me? On purpose?|Dinner. You and me. At the same table. Tonight?|I'm going to eat later, and I'd like it to be opposite you. Will you come?}</line>
    <line by="love" to="me">{Three years, Wilf. I was about to put up a notice. Yes.|Yes. Don't add anything, you'll spoil it.|Yes. You can breathe out now.}</line>
    <fails takes="5s">
      <line by="me" to="love">{[love], would you like to have dinner with me?|Will you come out to dinner tonight?|Dinner, [love]? With me, I mean?}</line>
    </fails>
    <missing><line>[me] is finally ready to ask, and [love] is nowhere.</line></missing>
  </action>

  <action name="explain" roles="me:character love:character" at="love" takes="12s" interruptible="false"
          succeeds="love.jealous under 0.5 or chance(0.15 + 0.4 * me.bold)"
          effect="love.jealous = 0; love.charmed = 1; me.rebuff = none">
    <line by="me" to="love">{There's nobody else! It was all about you. Everything I've done tonight has been about you.|Somebody else? I've barely got the nerve for one of you!}</line>
    <line by="love" to="me">{That is too pathetic to be a lie. Ask me again.|Oh. Oh, no. I've been so dignified, and for nothing. Ask me again.}</line>
    <fails takes="12s">
      <line by="me" to="love">{It meant nothing! It was purely physical!|I can explain. I only did it because you weren't supposed to find out.|You've got it all wrong. I was thinking of you the whole time!}</line>
      <line>He hears how that sounded.</line>
      <line by="love" to="me" manner="in her lift voice">{Going down.|Please stand clear of the Ines.}</line>
    </fails>
    <missing><line>[me] has an explanation, and nobody to give it to.</line></missing>
  </action>

  <action name="apologise" roles="me:character love:character" at="love" takes="12s" interruptible="false"
          succeeds="love.cross under 0.5 or chance(0.6 - 0.4 * me.nosy)"
          effect="love.cross = 0; love.charmed = 1; me.rebuff = none">
    <line by="me" to="love">{I'm sorry. No excuses. I'll do the bins until I die.|I'm sorry. I wanted so much to get it right that I got it wrong.}</line>
    <line by="love" to="me">{And the plughole. Go on, then. Ask me again.|It's very hard to stay angry at that cardigan. Ask me again.}</line>
    <fails takes="12s">
      <line by="me" to="love">{I'm sorry. But in fairness, you're always like this on a Thursday.|I'm sorry you noticed.|I apologise. Shall we say we were both at fault?}</line>
      <line by="love" to="me" manner="in her lift voice">{Doors closing.|This conversation is out of service.}</line>
    </fails>
    <missing><line>[me] has an apology, and nobody to give it to.</line></missing>
  </action>

  <!-- ===== Ines's evening ===== -->

  <action name="announce" roles="me:character pal:character" at="pal" takes="16s" interruptible="false">
    <line by="me" to="pal">{The council wants a new voice for its lifts, and my tape is due tonight.|One tape, handed in tonight, and I could be the voice of every lift in the city.} {Nobody is to make a noise, or have a feeling.|So I need one quiet evening.}</line>
    <line by="pal" to="me">{Up, down, and always back where you began. You'll be speaking for all of us.|A voice in a box, ignored by strangers. I'm so envious.|I was trapped in a lift once. I still think of it as home.}</line>
    <missing><line>[me] has an audition tape to make tonight, and nobody to tell.</line></missing>
  </action>

  <action name="run_lines" roles="me:character" at="sofa" takes="10s" interruptible="false" channels="legs hands voice">
    <line>[me] {curls up on the sofa with the script. It is eleven words long|goes through the script with a highlighter. It is now all yellow}.</line>
    <line by="me">{"Doors closing." But why are they closing? What do they want?|"Ground floor." No. She's been hurt before. "Ground... floor."|"Going up." Too smug. "Going up?" Too needy.}</line>
  </action>

  <action name="make_tea" roles="me:character" at="sink" takes="18s..24s" interruptible="false" channels="legs hands voice" when="world.meter at least 1"
          effect="world.meter -= 1">
    <line>[me] boils the kettle for her throat, and {adds honey until the spoon stands up|inhales a camomile tea from under a towel}.</line>
    <fails><line>[me] tries the kettle. The meter has run out.</line></fails>
  </action>

  <action name="borrow_coin" roles="me:character host:character" at="host" takes="10s" interruptible="false" channels="legs hands voice" effect="world.meter += 1">
    <line by="me" to="host">The meter won't run to the kettle and my batteries. Could you lend me a pound?</line>
    <line by="host" to="me">{Take this one. It was on my first husband's left eye.|Of course, dear. I'll put it on the rent as five.}</line>
    <missing><line>[me] needs a coin for the meter, and cannot find [host].</line></missing>
  </action>

  <action name="gargle" roles="me:character" at="sink" takes="12s..18s" interruptible="false" channels="legs hands voice">
    <line>The meter will not run to the kettle as well as her batteries, so [me] gargles cold water, {in the key of G|to the tune of the national anthem|floors one to nine}.</line>
  </action>

  <action name="charge" roles="me:character" at="sink" takes="6s" interruptible="false" channels="legs hands voice" when="world.meter at least 1" effect="world.meter -= 1">
    <line>[me] {charges the recorder's batteries. All over the flat, the lights dip|unplugs the fridge and charges the recorder's batteries}.</line>
    <fails><line>[me] plugs in the charger. The meter has run out.</line></fails>
  </action>

  <action name="chat" roles="me:character pal:character" at="pal" takes="18s..24s" interruptible="false" channels="legs hands voice">
    <line by="me" to="pal">{Be honest. Would you trust me to take you to the ninth floor?|Do I sound like someone who knows where Haberdashery is?|Listen. "Mind the doors." Did you feel minded?}</line>
    <line by="pal" to="me">{I've been awake since Tuesday. I'd follow a microwave.|It's a lovely voice. I'd want it to tell me my results.|On a scale of one to ten, it doesn't hurt at all.}</line>
    <missing><line>[me] looks for [pal], who can sleep anywhere.</line></missing>
  </action>

  <action name="write_diary" roles="me:character book:prop" at="book" takes="15s" interruptible="false" channels="legs hands voice" when="book.holder == none"
          effect="me.charmed += 0.1">
    <line>[me] writes in her diary, {one arm curled round the page|pressing hard}.</line>
    <line by="me" manner="muttering">{"Career about to go up. And down. And up."|"Must not think about cardigans."|"W. said good morning today. At four in the afternoon."}</line>
    <fails><line>[me] finds her diary in use.</line></fails>
    <missing takes="5s"><line>[me] reaches for her diary. It is not there, and she has nowhere to write that down.</line></missing>
  </action>

  <action name="practise" roles="me:character" at="sofa" takes="12s" interruptible="false" channels="legs hands voice">
    <line>[me] {stands on the sofa and announces her way slowly down to the cushions|slides two cushions together and says "Ding"|practises her "Lower Ground" on the lamp, until it has real menace}.</line>
  </action>

  <action name="sulk" roles="me:character" at="railing" takes="14s" interruptible="false" channels="legs hands voice" effect="me.jealous -= 0.05">
    <line>[me] {glares at the sunset|pulls the leaves off a weed, one at a time|watches a pair of pigeons with contempt}.</line>
    <line by="me" manner="in her lift voice">{Third floor: cardigans, liars, and people I thought were shy.|Wilf may see whoever he likes. Please mind the knife in my back.|Basement: my opinion of men.}</line>
  </action>

  <action name="bang_pans" roles="me:character" at="sink" takes="12s" interruptible="false" channels="legs hands voice" effect="me.cross -= 0.05">
    <line>[me] {washes up a saucepan that was clean, until it is thin|puts the cutlery away from a distance|chops a carrot she has no plans for}.</line>
  </action>

  <action name="record" roles="me:character it:machine" at="wardrobe" takes="20s" interruptible="false"
          when="it.holder == me" succeeds="not world.racket" effect="me.taped = true">
    <line>[me] climbs into the wardrobe, for the acoustics, and {starts the tape|holds [it] up among the coats}.</line>
    <line by="me" manner="like warm honey">{Doors closing. Going up. Fourth floor.|Ground floor. Please mind the doors.|Lift going down. Do not be alarmed.}</line>
    <line>{It is perfect. A moth stands clear of the doors.|It is the performance of her life. The coats seem to rise slightly.}</line>
    <fails takes="10s">
      <line>[me] climbs into the wardrobe with [it], and takes a breath.</line>
      <line by="me" manner="like warm honey">Doors clo...</line>
      <line>Through two walls comes a long, low note on the euphonium.</line>
    </fails>
  </action>

  <action name="hush" roles="me:character pest:character" at="pest" takes="12s" interruptible="false" channels="legs hands voice" effect="world.racket = false">
    <line by="me" to="pest">{[pest], I am recording. How much more of it is there?|[pest]. The euphonium. When does it stop?}</line>
    <line by="pest" to="me">{It ends when the listener gives up hope.|That was the first note of nine.}</line>
    <line>[me] {posts a cushion down the euphonium|confiscates the mouthpiece}. [pest] {prefers it|nods. It is what the piece was missing}.</line>
    <missing><line>[me] can hear [pest] everywhere, and find [pest:them] nowhere.</line></missing>
  </action>

  <action name="phone_in" roles="me:character" takes="16s" interruptible="false" effect="me.taped = true">
    <line>[me] gives up on the tape, and rings the council's answering machine.</line>
    <line by="me" manner="like warm honey">Doors closing. Going up. {That was Ines. I'm not stuck in a lift, I'm applying to be one.|I'll bring the form round now.}</line>
  </action>

  <!-- To fail here is to find something on the tape. A reaction turns that into knowledge. -->
  <action name="play_back" roles="me:character it:machine" takes="8s" interruptible="false"
          when="it.holder == me" succeeds="not it.confessed">
    <line>[me] plays the tape back, and {catches herself waiting for her floor|has to admit that she would get in}.</line>
    <fails takes="12s">
      <line>[me] winds the tape back to check it, a little too far. Out comes Wilf, asking her to dinner.</line>
      <line>{She plays it three more times, for sound quality.|She sits down among the shoes.}</line>
    </fails>
  </action>

  <action name="leave" roles="me:character" at="front_door" takes="8s" interruptible="false">
    <line>[me] puts on her raincoat, {and spends longer on the buttons than they need|and looks back down the hall}.</line>
    <line by="me" manner="calling">{I'm off to the council! Did anybody want anything? Anybody at all? No?|That's me gone to the town hall! Last call! Doors closing!}</line>
  </action>

  <!-- ===== Ines, provoked ===== -->

  <!-- It needs only her face, so she can do it without putting down the script. -->
  <action name="peer" roles="me:character him:character her:character" takes="4s" channels="face" effect="me.jealous = 1">
    <line>Through the serving hatch, [me] sees [him] and [her] {with their heads together|standing very close}. She cannot hear a word, {so she supplies her own|and does not feel that she needs to}.</line>
  </action>

  <behavior name="weigh_gift" roles="me:character it:gift">
    <fallback>
      <sequence><check when="me.jealous at least 0.5"/><line by="me" for="5s" manner="coolly">{[it]. Does everybody get one, or only the women?|[it]. Did the other one not want it?}</line></sequence>
      <sequence><check when="me.cross at least 0.5"/><line by="me" for="5s" manner="coolly">[it]. {Good. I've been wanting something to throw.|I'll put it with the evidence.}</line></sequence>
      <sequence><check when="me.likes == it"/><line by="me" for="5s">{[it]! I've walked past it every day, wishing it were mine.|Oh! [it]! I've always loved this.}</line></sequence>
      <line by="me" for="5s" manner="bravely">{Oh. [it]. The one I keep trying to throw out.|[it]. Well. That's certainly been given to me.}</line>
    </fallback>
  </behavior>
  <action name="unwrap" roles="me:character it:gift" behavior="weigh_gift" interruptible="false"
          effect="if me.likes == it and me.jealous under 0.5 and me.cross under 0.5 then me.charmed = 1"/>

  <action name="grill" roles="me:character him:character" at="him" takes="12s" interruptible="false"
          effect="me.cross = 1; me.charmed = 0; him.found_out = true; him.nervous = 1">
    <line by="me" to="him">{Wilf, that present. How did you know? I've never written it down anywhere but...|Hang on. Of all the things in the flat, Wilf. How did you know?}</line>
    <line by="him" to="me">{Lucky guess. And you have lovely handwriting.|Oh, you mention it all the time. Page forty, page forty-one...|Instinct. There are two Ms in "commitment", by the way.}</line>
    <line by="me" to="him">You read my diary.</line>
    <missing><line>[me] would like a word with [him], who is wisely elsewhere.</line></missing>
  </action>

  <action name="catch_out" roles="me:character him:character" at="him" takes="9s" interruptible="false"
          effect="me.cross = 1; him.found_out = true; him.nervous = 1">
    <line by="me" to="him">{Is that my diary?|Wilf. What are you doing with my diary?}</line>
    <line by="him" to="me">{I thought it was the boiler manual. It's very moving, for a boiler manual.|It fell open, and I fell on it, eyes first.}</line>
    <missing><line>[me] would like a word with [him], who is wisely elsewhere.</line></missing>
  </action>

  <action name="ears_burn" roles="me:character him:character" takes="3s" channels="face" effect="him.nervous += 0.3">
    <line>[me] has walked in on the end of that. {The conversation turns abruptly to grouting|[him] starts whistling, which he cannot do|[him] asks, loudly, whether anyone has seen any good horses}.</line>
  </action>

  <action name="overhear" roles="me:character" takes="3s" channels="face" effect="me.in_on_it = true; me.jealous = 0; me.charmed = 1">
    <line>[me] has heard more of that than Wilf thinks. Tape first, she decides. Then Wilf.</line>
  </action>

  <behavior name="say_why_not" roles="me:character him:character">
    <face to="him"/>
    <fallback>
      <sequence><check when="me.cross at least 0.5 and him.found_out"/><line by="me" to="him" for="5s">{Why ask? You can read my answer tomorrow, under my pillow.|No. For my reasons, see my diary. You know the way.}</line></sequence>
      <sequence><check when="me.cross at least 0.5"/><line by="me" to="him" for="5s">{Tonight I would bite the waiter. No.|No. And if you don't know why, I'm not going to work it out for you.}</line></sequence>
      <sequence><check when="me.jealous at least 0.5"/><line by="me" to="him" for="5s">{Won't your other friend mind? You seemed so close.|Two in one evening, Wilf? Where do you find the energy?}</line></sequence>
      <line by="me" to="him" for="5s">{I can't think about food, I'm a lift. Ask me when the tape's done.|Not now, Wilf, I'm in character. Catch me before I go out.}</line>
    </fallback>
  </behavior>
  <action name="retort" roles="me:character him:character" at="him" behavior="say_why_not" interruptible="false"
          effect="him.has_asked = true;
                  him.rebuff = if me.cross at least 0.5 then temper else if me.jealous at least 0.5 then rival else busy"/>

  <action name="speak_first" roles="me:character love:character" at="love" takes="14s" interruptible="false">
    <line by="me" to="love">{Wilf, I know, and I can't watch any more. Dinner. Tonight. With me.|Wilf, I know all about it, and at your rate we'll be ninety. Have dinner with me.}</line>
    <line by="love" to="me">{But I had a whole system.|I had a speech.|Can I think about it? Yes. I've thought about it.}</line>
    <line by="me" to="love">{Get your coat.|Nod, Wilf.}</line>
    <missing><line>[me] has made up her mind, and mislaid [love].</line></missing>
  </action>

  <!-- ===== The supporting cast ===== -->

  <action name="euphonium" roles="me:character" takes="7s" interruptible="false" effect="world.racket = true">
    <line by="me">{All this talk of lifts has moved me. I feel a long piece coming on.|A quiet evening. I know just the music for that.}</line>
    <line>[me] {unpacks a euphonium|draws a euphonium out from behind the sofa}, and begins "{Lament in a Stairwell|Descent, Part One|Nine Notes on Being Let Down}". The notes come about a minute apart.</line>
  </action>

  <action name="blab" roles="me:character pal:character" at="pal" takes="10s" interruptible="false"
          effect="pal.in_on_it = true; pal.jealous = 0; pal.charmed = 1">
    <line by="me" to="pal">{I can't discuss a patient. But he's called Wilf, and he's in love with you.|Also, Wilf's working up to asking you out. Was that out loud? I'm so tired.}</line>
    <line by="pal" to="me">{Wilf? I thought he was just interested in the bins.|Is that what that is? I thought he had an ear infection.}</line>
  </action>

  <action name="forward" roles="me:character it:gift love:character" at="love" takes="8s" interruptible="false"
          when="it.holder == none" effect="it.holder = love">
    <line by="me" to="love">{This was on the mat, dear. From Wilf. I've read the note, and you needn't.|From Wilf, dear. He's left it on the mat, like a cat would.}</line>
    <fails><line>[me] had a parcel for [love], and seems to have been robbed.</line></fails>
    <missing><line>[me] cannot find [love], and makes a note of it.</line></missing>
  </action>

  <behavior name="be_smitten" roles="me:character him:character it:gift">
    <face to="him"/>
    <lines/>
    <fallback>
      <sequence><check when="me == bex"/><line by="me" to="him" for="6s">{Nobody's ever given me anything I didn't have to send to the lab.|My pulse is ninety. You did that.}</line></sequence>
      <sequence><check when="me == gideon"/><line by="me" to="him" for="6s">{I never saw us as a merger. But I'm hearing the synergy.|This is the first offer I've had that I didn't write myself.}</line></sequence>
      <sequence><check when="me == fen"/><line by="me" to="him" for="6s">{Something is happening to my face. I think it's joy. This will ruin my work.|I had planned to die alone, but I can move things around.}</line></sequence>
      <line by="me" to="him" for="6s">{I swore there would never be a fourth. How are your lungs?|You wicked boy. And me barely out of black.}</line>
    </fallback>
  </behavior>
  <action name="gush" roles="me:character him:character it:gift" at="him" takes="4s" behavior="be_smitten" interruptible="false"
          effect="it.holder = me; me.charmed = 1; him.admirer = me; him.offered = true">
    <line by="me" to="him">{[it]! For me! "Love, Wilf"!|"Love, Wilf". And [it]! I had no idea you felt this way.}</line>
    <missing><line>[me] goes looking for [him], with a light in [me:their] eye.</line></missing>
  </action>

  <behavior name="pass_comment" roles="me:character">
    <fallback>
      <sequence><check when="me == bex"/><line by="me" for="4s">{I've switched off machines for less.|Do you want something for the pain? I do.}</line></sequence>
      <sequence><check when="me == gideon"/><line by="me" for="4s">{Strong pitch. No product.|I'd pivot.}</line></sequence>
      <sequence><check when="me == fen"/><line by="me" for="4s">{That's the saddest thing I ever heard. Thank you.|Go on. I'm finding this very nourishing.}</line></sequence>
      <line by="me" for="4s">{My second husband's last words were better than that.|Don't mind me, dears. I'm only listening.}</line>
    </fallback>
  </behavior>
  <action name="heckle" roles="me:character" behavior="pass_comment"/>

  <!-- ===== The player. Stealing is the built-in take and drop. ===== -->

  <action name="hide" roles="me:character it:prop where:place" takes="1s" when="it.holder == none or it.holder == me"
          effect="it.place = where; for every c in character: if sees(c, it) then believes(c, it.place) = unknown">
    <phrase>hide [it] in [where]</phrase>
    <line>[me] spirits [it] away to [where].</line>
    <fails><line>[me] tugs at [it], but somebody has hold of it.</line></fails>
  </action>

  <action name="redirect" roles="me:character to:character it:gift" takes="1s" when="to != wilf" effect="it.holder = to">
    <phrase>redirect [it] to [to]</phrase>
    <line>[me] slips [it] to [to], with a tag that says "Love, Wilf".</line>
    <fails><line>[me] thinks better of sending Wilf a present from himself.</line></fails>
  </action>

  <action name="advise" roles="me:character who:character it:gift" takes="1s" effect="believes(who, ines.likes) = it">
    <phrase>recommend [it] to [who]</phrase>
    <line>A small voice tells [who] that what Ines really wants is [it].</line>
  </action>

  <action name="have_a_word" roles="me:character who:character" when="who == wilf" dialogue="SmallVoice">
    <phrase>have a word with [who]</phrase>
    <fails><line>[who] [who:does|do] not hear voices.</line></fails>
  </action>

  <action name="cheer" roles="me:character who:character" takes="1s"
          effect="who.jealous = 0; who.cross = 0; who.nervous = 0; who.charmed = 1">
    <line>For no reason at all, it strikes [who] that people are rather lovely.</line>
  </action>

  <action name="needle" roles="me:character who:character" takes="1s" effect="who.jealous = 1">
    <line>A small voice asks [who] whether Wilf and Bex haven't been getting on very well lately.</line>
  </action>

  <action name="annoy" roles="me:character who:character" takes="1s" effect="who.cross = 1">
    <line>[me] flicks [who] on the ear.</line>
  </action>

  <action name="rattle" roles="me:character who:character" takes="1s" effect="who.nervous = 1">
    <line>A small voice reminds [who] of everything [who:they] [who:has|have] ever said at a party.</line>
  </action>
</scenario>
