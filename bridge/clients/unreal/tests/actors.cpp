// Actors that come and go, against the real library.
#include <fstream>

#include "engine.hpp"
#include "greenroom/actor.hpp"

#define PLAY_UNTIL(stage, ...) \
  expect(stage.play_until([&] { return static_cast<bool>(__VA_ARGS__); }), #__VA_ARGS__, __FILE__, __LINE__)

namespace {

// Ann walks some 14 m to the yard, says a line, and goes to the bell.
const char* const errand = R"x(<scenario format="1" length="10m">
  <mood name="cross" fades="10s"/>
  <place name="hall" at="0 0" size="10 10"/><place name="yard" at="14 0" size="18 10"/>
  <way between="hall yard"/>
  <prop name="bell" in="hall" at="-4 4"/><prop name="cup" in="hall"/>
  <character name="ann" in="hall" at="-4 0" plan="errand(ann)"/><character name="bo" in="hall"/>
  <action name="call" roles="me:character" takes="4s"><line by="me">Anyone there?</line></action>
  <action name="ring" roles="me:character it:prop" at="it" takes="1s"/>
  <plan name="errand" roles="me:character">
    <all><do action="go(me, yard)"/><do action="call(me)"/><do action="ring(me, bell)"/></all>
  </plan>
</scenario>)x";

double apart(const Vec3& a, const Vec3& b) { return std::hypot(a.x - b.x, a.y - b.y); }

// An actor, all that it has heard, and legs that go in a straight line as far as a wall.
struct Body final : Legs {
  std::vector<std::optional<Thing>> resets;
  std::vector<Cue> cues;
  Vec3 feet, front;
  std::optional<Vec3> goal;
  double pace = 0;
  double short_by = 0;      // How far short of its goal each path ends.
  bool is_partial = false;  // Whether the navigation owns up to that.
  bool is_jammed = false;
  Actor actor;

  Vec3 at() const override { return feet; }
  Vec3 facing() const override { return front; }
  Stride stride() const override { return {false, left() < 0.1, is_partial}; }
  double reach() const override { return 100; }
  void put(const Vec3& point) override { feet = point; }
  void face(const Vec3& direction) override { front = direction; }
  void stop() override { goal.reset(); }
  double left() const { return apart(feet, goal.value()) - short_by; }

  bool go(const Vec3& to, double speed) override {
    goal = to;
    pace = speed;
    return true;
  }

  void step(double dt) {
    if (goal && !is_jammed && left() > 0) {
      const double share = std::min(left(), pace * dt) / apart(feet, *goal);
      feet = {feet.x + (goal->x - feet.x) * share, feet.y + (goal->y - feet.y) * share, feet.z};
    }
    actor.step(dt);
  }

  bool has_heard(const std::string& verb) const {
    return std::any_of(cues.begin(), cues.end(), [&](const Cue& cue) { return cue.verb == verb; });
  }
};

// A game, whose bodies are stepped after each tick.
struct Game : Engine {
  std::vector<std::unique_ptr<Body>> bodies;

  Game() : Engine(new InProcess("errand.xml", 1, "", {{"errand.xml", errand}})) {}
  explicit Game(Transport* transport, const Hello& hello = able_to({})) : Engine(transport, hello) {}

  Body& cast(const std::string& who, const std::vector<std::string>& abilities = {}, bool walks = false) {
    Body& body = *bodies.emplace_back(std::make_unique<Body>());
    body.actor.on_reset = [&body](const Thing* it) {
      body.resets.push_back(it ? std::optional(*it) : std::nullopt);
    };
    body.actor.on_cue = [&body](const Cue& it) { body.cues.push_back(it); };
    body.actor.set_can(abilities);
    body.actor.set_legs(walks ? &body : nullptr);
    body.actor.join(*this, who);
    body.actor.step(0);
    return body;
  }

  Body& walker(const std::string& who) { return cast(who, {}, true); }

  void frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
      play(0.1);
      for (const auto& body : bodies) body->step(0.1);
    }
  }

  bool play_until(const std::function<bool()>& holds) {
    for (int frame = 0; frame < 600 && !holds(); ++frame) frames(1);
    return holds();
  }

  bool has(const std::string& type, const std::string& part = {}) const {
    const auto fits = [&](const JournalEntry& it) {
      return it.type == type && contains(it.fields.dump(), part);
    };
    return std::any_of(journal.begin(), journal.end(), fits);
  }

  std::string saved() {
    const Id id = save();
    POLL_UNTIL(*this, !saves.empty() && saves.back().id == id);
    return saves.back().save;
  }
};

void a_late_actor_takes_the_state_and_only_its_own_messages() {
  Game game;
  game.relabel("bo", "{Bo} [the] Bold");
  game.set("bo.cross = 1");
  game.happened("take(bo, cup)");
  game.frames(30);
  const Body& cup = game.cast("cup");
  EXPECT(cup.resets.size() == 1 && cup.resets[0]->holder == "bo" && !cup.actor.shown());
  const Body& bo = game.cast("BO");
  const Thing state = *bo.resets.at(0);
  EXPECT(state.label == "{Bo} [the] Bold" && state.moods.at(0).level < 0.9);
  EXPECT(std::abs(state.moods[0].level - game.value_of("bo.cross").number()) < 0.01);
  PLAY_UNTIL(game, game.has("done", "ring"));
  EXPECT(cup.actor.shown() && same(cup.actor.at(), bo.actor.at()) && !bo.has_heard("say"));
}

void a_new_level_can_be_welcomed_to_the_story_as_it_stands() {
  Game game;
  game.spawn("kit", "bo", "hall");
  PLAY_UNTIL(game, game.has("started", "call"));
  const Welcome now = game.state().welcome();
  EXPECT(now.t == game.ticks.back() && now.things.size() == game.welcomes[0].things.size() + 1);
  EXPECT(now.things.at(0).name == "ann" && now.things[0].place == "yard" && now.places.size() == 2);
  const std::vector<Cue> playing = game.state().playing();
  EXPECT(std::any_of(playing.begin(), playing.end(), [](const Cue& cue) { return cue.verb == "say"; }));
}

void a_late_walker_takes_over_with_no_jump() {
  Game game;
  game.frames(20);
  const Body& ann = game.walker("ann");
  const Vec3 joined = ann.feet;
  EXPECT(joined.y > -200 && same(game.thing("ann")->at, joined));
  game.frames(3);
  EXPECT(ann.goal && apart(joined, ann.feet) > 10 && apart(joined, ann.feet) < 60);
  PLAY_UNTIL(game, game.has("done", "ring"));
  EXPECT(!game.has("hindered") && apart(ann.feet, *game.thing("bell")->at) < 150);
}

void a_walker_who_is_destroyed_hands_the_walk_back() {
  Game game;
  const Body& ann = game.walker("ann");
  game.frames(30);
  const Vec3 left = ann.feet;
  game.bodies.clear();
  game.frames(2);
  const double moved = apart(left, *game.thing("ann")->at);
  EXPECT(moved > 0 && moved < 40);
  PLAY_UNTIL(game, game.has("done", "ring"));
  EXPECT(!game.has("hindered"));
}

void one_level_takes_anothers_place_in_mid_walk() {
  Game game;
  Body& old = game.walker("ann");
  game.frames(20);
  Body& next = game.walker("ann");
  game.frames(5);
  EXPECT(!old.actor.walks() && !old.goal && next.goal && next.cues.at(0).id == old.cues.at(0).id);
  old.actor.leave();
  game.frames(5);
  next.actor.leave();
  const Body& last = game.walker("ann");
  EXPECT(same(last.feet, next.feet));
  PLAY_UNTIL(game, game.has("done", "ring"));
  EXPECT(!game.has("hindered") && last.feet.y < 0);
}

void a_line_is_handed_back_and_is_heard_by_whoever_comes_in_time() {
  Game game;
  Body& first = game.cast("ann", {"say"});
  PLAY_UNTIL(game, first.has_heard("say"));
  EXPECT(first.cues.back().report);
  first.actor.leave();
  game.frames(2);
  EXPECT(game.cast("ann").has_heard("say"));
  PLAY_UNTIL(game, game.has("done", "call"));
  EXPECT(!game.cast("ann").has_heard("say"));
}

void a_partial_path_arrives_only_anywhere_in_its_place() {
  Game game;
  Body& ann = game.walker("ann");
  ann.short_by = 30;
  ann.is_partial = true;
  PLAY_UNTIL(game, game.has("hindered"));
  EXPECT(game.has("done", "call") && !game.has("started", "ring"));
  ann.is_partial = false;
  PLAY_UNTIL(game, game.has("done", "ring"));
}

void a_path_that_ends_outside_its_place_is_tried_again() {
  for (const bool is_partial : {true, false}) {
    Game game;
    Body& ann = game.walker("ann");
    PLAY_UNTIL(game, ann.goal);
    ann.is_partial = is_partial;
    ann.short_by = apart(ann.feet, *ann.goal) - 200;
    PLAY_UNTIL(game, game.has("hindered"));
    EXPECT(game.value_of("ann.place").text() == "hall");
    ann.short_by = 0;
    PLAY_UNTIL(game, game.has("done", "call"));
  }
}

void a_pose_that_crosses_a_placing_does_not_undo_it() {
  Game game;
  Body& ann = game.walker("ann");
  game.frames(10);
  game.hold("ann");
  game.set("ann.place = yard");
  game.ask("true");
  ann.step(0.2);
  game.frames(5);
  EXPECT(ann.feet.y > 500 && game.value_of("ann.place").text() == "yard");
}

void one_who_becomes_inert_stops_and_is_still_shown() {
  Game game;
  Body& ann = game.walker("ann");
  std::vector<Inert> changes;
  ann.actor.on_inert = [&](const Inert& it) { changes.push_back(it); };
  game.frames(10);
  game.set("ann.inert = true");
  game.frames(3);
  EXPECT(changes.size() == 1 && changes[0].who == "ann" && !ann.goal && ann.actor.shown());
  EXPECT(game.cast("ann").resets.at(0)->inert);
}

void a_further_player_is_shown_only_what_they_see() {
  std::ofstream(std::getenv("SCRATCH") + std::string("/two.xml")) << R"(<scenario format="1">
    <place name="attic"/><place name="cellar"/><way between="attic cellar"/>
    <character name="ann" in="attic"/><character name="bo" in="cellar"/>
    <prop name="cipher" in="attic"/><prop name="poison" in="cellar"/>
    <player is="ann" may="go take"/><player is="bo" may="go take"/>
  </scenario>)";
  Server server("\"$SCRATCH/two.xml\"");
  Hello hello = able_to({});
  hello.plays = {"bo"};
  Game guest(server.transport(), hello);
  const Body& bo = guest.walker("bo");
  Body& cipher = guest.cast("cipher");
  EXPECT(guest.welcomes.at(0).players.at(0).who == "bo" && bo.actor.shown() && !bo.actor.walks());
  EXPECT(cipher.actor.step(0) && !cipher.actor.shown());
  EXPECT(guest.answer_to(guest.ask_acts("poison", "bo")).acts.at(0) == "take(bo, poison)");
  guest.attempt("go(bo, attic)");
  PLAY_UNTIL(guest, cipher.actor.shown());
}

void a_jammed_walker_says_so() {
  Game game;
  game.walker("ann").is_jammed = true;
  PLAY_UNTIL(game, game.has("hindered"));
  EXPECT(game.has("hindered", "there is no way through"));
}

void what_is_removed_is_hidden_and_leaves_with_no_error() {
  Game game;
  Body& kit = game.walker("kit");
  EXPECT(!kit.actor.step(0));
  for (std::size_t visit = 1; visit <= 2; ++visit) {
    game.spawn("kit", "ann", "hall", "Kit", "they", Vec3{300, 200, 0});
    game.frames(1);
    EXPECT(kit.resets.size() == visit && kit.resets.back()->label == "Kit" && kit.actor.walks());
    EXPECT(apart(kit.feet, {300, 200, 0}) < 30);
    game.remove("kit", true);
    game.frames(2);
    EXPECT(kit.actor.step(0) && !kit.actor.shown() && !game.thing("kit"));
  }
  kit.actor.leave();
  Body& ann = game.walker("ann");
  game.frames(5);
  game.remove("ann");
  ann.step(0.2);
  game.frames(2);
  EXPECT(!ann.actor.shown() && !ann.goal && !game.cast("ann").actor.shown());
}

void a_load_puts_actors_back_and_hides_those_who_came_later() {
  Game game;
  Body& ann = game.walker("ann");
  game.frames(10);
  const std::string save = game.saved();
  const Vec3 saved = ann.feet;
  game.spawn("kit", "bo", "hall");
  const Body& kit = game.walker("kit");
  game.frames(40);
  game.load(save);
  ann.step(0.2);
  game.frames(3);
  EXPECT(apart(ann.feet, saved) < 60 && !kit.resets.back() && !kit.actor.shown());
  PLAY_UNTIL(game, game.has("done", "ring"));
}

void a_walker_who_left_during_a_load_is_not_waited_for() {
  for (const bool is_sound : {true, false}) {
    Game game;
    game.walker("ann");
    game.frames(10);
    const std::string save = is_sound ? game.saved() : "not a save";
    game.frames(40);
    game.load(save);
    game.bodies.clear();
    POLL_UNTIL(game, game.welcomes.size() + game.errors.size() == 2);
    game.errors.clear();
    game.frames(2);
    EXPECT((game.value_of("distance(ann, bell)").number() < 5) == is_sound);
    PLAY_UNTIL(game, game.has("done", "ring"));
    EXPECT(!game.has("hindered"));
  }
}

void a_walker_walks_on_after_a_reconnection() {
  Server server("dinner");
  Game game(server.transport());
  const Body& theo = game.walker("theo");
  game.frames(5);
  game.wire.close();
  POLL_UNTIL(game, game.welcomes.size() == 2);
  Hello hello;
  hello.watch = true;
  EXPECT(!Game(server.transport(), hello).walker("theo").actor.walks());
  PLAY_UNTIL(game, game.has("started", "read"));
  EXPECT(apart(theo.feet, *game.thing("diary")->at) < 150 && !game.has("hindered"));
}

void a_callback_may_destroy_another_actor_and_an_actor_may_outlast_its_client() {
  Actor first;
  auto second = std::make_unique<Actor>();
  {
    Game game;
    first.join(game, "ann");
    second->join(game, "ann");
    first.on_cue = [&](const Cue&) { second.reset(); };
    PLAY_UNTIL(game, !second);
  }
  EXPECT(!first.client() && !first.step(0.1));
}

}  // namespace

int main() {
  use_german_locale();
  RUN(a_late_actor_takes_the_state_and_only_its_own_messages);
  RUN(a_new_level_can_be_welcomed_to_the_story_as_it_stands);
  RUN(a_late_walker_takes_over_with_no_jump);
  RUN(a_walker_who_is_destroyed_hands_the_walk_back);
  RUN(one_level_takes_anothers_place_in_mid_walk);
  RUN(a_line_is_handed_back_and_is_heard_by_whoever_comes_in_time);
  RUN(a_partial_path_arrives_only_anywhere_in_its_place);
  RUN(a_path_that_ends_outside_its_place_is_tried_again);
  RUN(a_pose_that_crosses_a_placing_does_not_undo_it);
  RUN(one_who_becomes_inert_stops_and_is_still_shown);
  RUN(a_further_player_is_shown_only_what_they_see);
  RUN(a_jammed_walker_says_so);
  RUN(what_is_removed_is_hidden_and_leaves_with_no_error);
  RUN(a_load_puts_actors_back_and_hides_those_who_came_later);
  RUN(a_walker_who_left_during_a_load_is_not_waited_for);
  RUN(a_walker_walks_on_after_a_reconnection);
  RUN(a_callback_may_destroy_another_actor_and_an_actor_may_outlast_its_client);
}
