<?xml version="1.0" encoding="UTF-8"?>
<!--
  The player can take anything away at any time, so each choice that matters ends in a dear
  alternative that needs nothing: a guess, a poem, a phone call. That is why nobody is ever stuck.
  A little random() in a cost lets a close call go either way; the traits decide the rest.
-->
<scenario format="1">

  <!-- ===== Shared by both leads ===== -->

  <plan name="get_door_open" roles="me:character">
    <do action="open_door(me)" done="not bedroom_door.closed"/>
  </plan>

  <!-- Go where you think it is. If it is not there, Mrs Pomfret knows where everything is. -->
  <plan name="fetch" roles="me:character it:prop">
    <any done="it.holder == me">
      <do action="pick_up(me, it)" when="it.place != none" cost="1"/>
      <all name="track it down" cost="2">
        <do action="ask_where(me, pomfret, it)"/>
        <call plan="get_door_open(me)" done="it.place != bedroom"/>
        <do action="pick_up(me, it)"/>
      </all>
    </any>
  </plan>

  <!-- ===== Wilf ===== -->

  <plan name="win_a_date" roles="me:character love:character">
    <do action="resolve(me)"/>
    <any>
      <all name="court her" cost="1">
        <call plan="learn_taste(me, love)"/>
        <call plan="find_nerve(me)"/>
        <call plan="make_gesture(me, love)"/>
        <call plan="get_alone(me, love)"/>
        <call plan="pop_question(me, love)"/>
      </all>
      <repeat name="give up" cost="100"><do action="dither(me)"/></repeat>
    </any>
  </plan>

  <!-- done reads beliefs, so advice from the player ends this step as surely as the diary does.
       An argument such as believes(bex, …) lets a line name what the speaker thinks. -->
  <plan name="learn_taste" roles="me:character love:character">
    <any done="love.likes != none">
      <all name="snoop" cost="5 - 5 * me.nosy">
        <call plan="get_door_open(me)"/>
        <do action="read_diary(me, diary, believes(love, love.likes))"/>
      </all>
      <do action="ask_bex(me, bex, believes(bex, love.likes))" cost="random(2, 3.6)"/>
      <do action="ask_gideon(me, gideon, believes(gideon, love.likes))" cost="random(2.6, 4)"/>
      <do action="guess(me, it)" pick="it:gift" cost="6"/>
    </any>
  </plan>

  <plan name="find_nerve" roles="me:character">
    <any>
      <do action="dictate(me, recorder)" when="recorder.holder == none" cost="random(1, 3) + 0.6 * me.bold"/>
      <any name="steady himself" cost="random(1.5, 4)">
        <do action="rehearse(me)"/>
        <do action="take_sherry(me, pomfret)"/>
      </any>
      <do action="pep_talk(me, gideon)" cost="random(2, 4.5) - me.bold"/>
      <wait for="5s" cost="9"/>
    </any>
  </plan>

  <plan name="make_gesture" roles="me:character love:character">
    <any done="me.offered">
      <all name="a present" cost="1">
        <call plan="fetch(me, love.likes)"/>
        <any name="deliver it">
          <do action="present(me, love.likes, love)" cost="4 - 4 * me.bold + me.nervous"/>
          <do action="leave_gift(me, love.likes)" cost="random(2, 3.5)"/>
        </any>
      </all>
      <all name="a poem" cost="random(0.8, 2)">
        <do action="commission(me, fen)"/>
        <do action="recite(me, love)"/>
      </all>
      <wait for="5s" cost="9"/>
    </any>
  </plan>

  <!-- The bold clear the room. The timid wait for a better moment, which costs them the evening. -->
  <plan name="get_alone" roles="me:character love:character">
    <wait for="15s"/>
    <any name="pick the moment">
      <wait for="10s..25s" cost="4 - 4 * me.bold + me.nervous"/>
      <all cost="2"><do action="dither(me)"/><wait for="10s..30s"/><do action="dither(me)"/></all>
    </any>
    <do action="hover(me, love)"/>
    <repeat times="2">
      <any name="clear the room" done="not some(c in housemate: c.place == love.place)">
        <all pick="c:housemate" when="c.place == love.place and c.place == me.place" cost="4 - 4 * me.bold">
          <do action="shoo(me, c)"/>
          <wait for="6s"/>
        </all>
        <wait for="5s..10s" cost="3"/>
      </any>
    </repeat>
  </plan>

  <!-- A refusal tells him what is wrong. He mends it and the plan calls itself to ask again. -->
  <plan name="pop_question" roles="me:character love:character">
    <any>
      <do action="ask_out(me, love)" cost="1"/>
      <all name="recover" cost="2">
        <wait for="20s" until="me.rebuff != none"/>
        <any>
          <do action="explain(me, love)" when="me.rebuff == rival"/>
          <do action="apologise(me, love)" when="me.rebuff == temper"/>
          <all when="me.rebuff == busy">
            <do action="dither(me)"/>
            <wait until="believes(love, love.taped)"/>
            <do action="dither(me)"/>
            <wait for="0s..30s"/>
          </all>
        </any>
        <call plan="pop_question(me, love)"/>
      </all>
    </any>
  </plan>

  <!-- retry: if he cannot find his admirer, he tries again later. -->
  <plan name="untangle" roles="me:character">
    <do action="lie_low(me, me.admirer)"/>
    <repeat>
      <any>
        <do action="let_down(me, me.admirer)" retry="15s" cost="1"/>
        <wait for="16s" cost="2"/>
      </any>
    </repeat>
  </plan>

  <plan name="calm_down" roles="me:character">
    <do action="paper_bag(me)"/>
  </plan>

  <!-- ===== Ines ===== -->

  <plan name="audition" roles="me:character">
    <do action="announce(me, fen)"/>
    <do action="run_lines(me)"/>
    <wait for="0s..20s"/>
    <any>
      <call plan="warm_up(me)" cost="1"/>
      <wait for="5s" cost="99"/>
    </any>
    <call plan="take_five(me)"/>
    <call plan="make_tape(me)"/>
    <call plan="take_five(me)"/>
    <do action="leave(me)"/>
  </plan>

  <!-- The kettle and the charger each take one unit from the meter. Choosing step by step, she would
       always make tea, and with one unit left the batteries would stay flat. Full search sees that
       coming, so she borrows a coin first or does without the tea. -->
  <plan name="warm_up" roles="me:character" search="full">
    <any name="loosen the voice">
      <do action="make_tea(me)" cost="1"/>
      <all>
        <do action="borrow_coin(me, pomfret)" cost="4 - 4 * me.sociable"/>
        <do action="make_tea(me)" cost="1"/>
      </all>
      <do action="gargle(me)" cost="3"/>
    </any>
    <do action="charge(me)"/>
  </plan>

  <!-- Costs are read when she chooses, so a change of mood changes how she spends her next break. -->
  <plan name="take_five" roles="me:character">
    <any>
      <do action="sulk(me)" when="me.jealous over 0.3" cost="3 - 4 * me.jealous"/>
      <do action="bang_pans(me)" when="me.cross over 0.3" cost="3 - 4 * me.cross"/>
      <do action="chat(me, bex)" cost="random(2.5, 4) - 2 * me.sociable + 5 * me.jealous + 5 * me.cross"/>
      <all name="confide in the diary" cost="random(1.5, 3) + me.sociable + 2 * me.jealous + 2 * me.cross">
        <call plan="get_door_open(me)"/>
        <do action="write_diary(me, diary)"/>
      </all>
      <do action="practise(me)" cost="random(2.5, 4.5) - me.careful + 2 * me.jealous + 2 * me.cross"/>
    </any>
    <wait for="8s..16s"/>
  </plan>

  <plan name="make_tape" roles="me:character">
    <any>
      <all name="do it properly" cost="1">
        <call plan="fetch(me, recorder)"/>
        <call plan="get_door_open(me)"/>
        <call plan="get_a_take(me)"/>
        <any name="check it">
          <do action="play_back(me, recorder)" cost="4.4 - 4 * me.careful"/>
          <wait for="2s" cost="2"/>
        </any>
      </all>
      <do action="phone_in(me)" cost="9"/>
    </any>
  </plan>

  <plan name="get_a_take" roles="me:character">
    <any>
      <do action="record(me, recorder)" cost="1"/>
      <all name="silence the euphonium" cost="2">
        <do action="hush(me, fen)"/>
        <do action="record(me, recorder)"/>
      </all>
    </any>
  </plan>

  <!-- Without this she would walk off while he was clearing the room. -->
  <plan name="hear_him_out" roles="me:character">
    <wait for="22s"/>
  </plan>

  <plan name="take_charge" roles="me:character love:character">
    <any>
      <do action="speak_first(me, love)" cost="1"/>
      <wait for="1s" cost="2"/>
    </any>
  </plan>
</scenario>
