<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">

  <!-- ===== What Ines makes of it ===== -->

  <!-- The misreading: she sees them through the hatch, and cannot hear that it is all about her. -->
  <reaction name="misread" for="ines" on="started ask_bex(wilf, ?her, _)" by="sight"
            when="not hears(me, wilf)" do="peer(me, wilf, her)"/>
  <reaction name="see_rival" for="ines" on="gush(_, wilf, _)" effect="me.jealous = 1"/>

  <!-- A scene is judged when it starts, so these catch her walking in on the end of one.
       If she is busy for longer than within allows, the moment has passed. -->
  <reaction name="walk_in_on_bex" for="ines" on="ask_bex" by="hearing" within="3s" do="ears_burn(me, wilf)"/>
  <reaction name="walk_in_on_gideon" for="ines" on="ask_gideon" by="hearing" within="3s" do="ears_burn(me, wilf)"/>
  <reaction name="walk_in_on_pep_talk" for="ines" on="pep_talk" by="hearing" within="3s" do="ears_burn(me, wilf)"/>
  <reaction name="walk_in_on_poem" for="ines" on="commission" by="hearing" within="3s" do="ears_burn(me, wilf)"/>
  <reaction name="walk_in_on_rehearsal" for="ines" on="rehearse" by="hearing" within="3s" do="overhear(me)"/>
  <reaction name="walk_in_on_dictation" for="ines" on="dictate" by="hearing" within="3s" do="overhear(me)"/>
  <reaction name="walk_in_on_diary" for="ines" on="read_diary" by="sight" within="3s" do="catch_out(me, wilf)"/>

  <reaction name="find_confession" for="ines" on="failed play_back(me, _)" effect="me.in_on_it = true; me.jealous = 0; me.charmed = 1"/>

  <reaction name="open_present" for="ines" on="present(wilf, ?it, me)" do="unwrap(me, it)"/>
  <reaction name="open_parcel" for="ines" on="forward(_, ?it, me)" do="unwrap(me, it)"/>
  <reaction name="open_windfall" for="ines" on="redirect(_, me, ?it)" do="unwrap(me, it)"/>

  <!-- Ines does not know that he snooped, so the condition asks what Wilf believes. -->
  <reaction name="too_good_a_guess" for="ines" on="unwrap(me, ?it)"
            when="it == me.likes and believes(wilf, wilf.snooped and not wilf.found_out) and chance(0.65)"
            do="grill(me, wilf)"/>

  <reaction name="give_reason" for="ines" on="failed ask_out(wilf, me)" do="retort(me, wilf)"/>

  <!-- ===== What Wilf makes of it ===== -->

  <reaction name="she_is_in_my_room" for="wilf" on="started pick_up(ines, _)" by="sight"
            when="me.place == boxroom" do="freeze(me, ines)"/>

  <!-- ===== The supporting cast ===== -->

  <reaction name="take_the_hint" on="shoo(_, me)" do="go(me, if me.place == balcony then lounge else balcony)"/>

  <reaction name="take_it_personally" for="fen" on="announce" when="chance(0.55)" effect="me.inspired = true"/>
  <reaction name="strike_up" for="fen" on="run_lines" when="me.inspired" do="euphonium(me)"/>

  <reaction name="cannot_keep_it_in" for="bex" on="chat(ines, me)"
            when="not sees(me, wilf) and not believes(ines, ines.in_on_it or wilf.has_asked)
                  and chance(if me.in_on_it then 0.8 else 0.2)"
            do="blab(me, ines)"/>

  <!-- A gift with no name on it goes astray by itself. The player's redirect joins the same plot. -->
  <reaction name="must_be_for_me" for="pomfret" on="leave_gift(wilf, ?it)" when="me.hopeful" do="gush(me, wilf, it)"/>
  <reaction name="must_be_for_ines" for="pomfret" on="leave_gift(wilf, ?it)" when="not me.hopeful" do="forward(me, it, ines)"/>
  <reaction name="unexpected_gift" for="housemate" on="redirect(_, me, ?it)" do="gush(me, wilf, it)"/>

  <reaction name="review_the_poem" for="housemate" on="recite" by="hearing" when="chance(0.7)" within="5s" do="heckle(me)"/>
  <reaction name="review_the_small_talk" for="housemate" on="hover" by="hearing" when="chance(0.4)" within="5s" do="heckle(me)"/>
</scenario>
