// The client against the real `greenroom serve`. SCRATCH names a folder.
#include "engine.hpp"
#include "greenroom/follower.hpp"

namespace {

void with_no_abilities_the_journal_is_that_of_run() {
  for (const std::string scenario : {"dinner", "sitcom"}) {
    Server server(scenario);
    Engine engine(server.transport());
    EXPECT(engine.play_out() == output_of("run " + scenario + " --seed 3 --format jsonl"));
    EXPECT(!engine.cues.empty() && !engine.poses.empty() && engine.welcomes[0].seed == 3);
    for (const Cue& cue : engine.cues) EXPECT(!cue.report);
    POLL_UNTIL(engine, engine.losses == 1);
  }
}

void in_process_the_journal_is_the_same() {
  Engine engine(new InProcess("stock:sitcom", 3));
  EXPECT(engine.play_out() == output_of("run sitcom --seed 3 --format jsonl"));
  const std::string tale = R"(<scenario format="1"><character name="zoë"/></scenario>)";
  EXPECT(Engine(new InProcess("a/b.xml", 1, "", {{"a/b.xml", tale}})).thing("zoë") != nullptr);
  Engine refused(new InProcess("a/b.xml", 1, "", {{"a/b.xml", "<scenario"}}));
  EXPECT(refused.errors.at(0).message.find("a/b.xml:1:") != std::string::npos &&
         refused.status() == Status::closed);
}

void a_pack_plays_as_its_source_does_and_a_damaged_one_is_refused() {
  std::string pack =
      output_of("pack sitcom --output \"$SCRATCH/story.pack\" >&2 && cat \"$SCRATCH/story.pack\"");
  EXPECT(Engine(InProcess::from_pack(pack, 3).release()).play_out() ==
         output_of("run sitcom --seed 3 --format jsonl"));
  pack[pack.size() / 2] ^= 1;
  const Engine refused(InProcess::from_pack(pack).release());
  EXPECT(refused.errors.at(0).fatal && contains(refused.errors[0].message, "pack"));
}

void a_performed_story_ends_and_replays() {
  Server server("dinner --record \"$SCRATCH/performed\"");
  Engine engine(server.transport(), able_to({"walk", "say"}));
  std::map<std::string, int> performed;
  engine.on_cue = [&](const Cue& cue) {
    if (!cue.report) return;
    if (cue.verb == "walk") engine.pose(cue.who, cue.path.back());
    engine.done(cue.id);
    ++performed[cue.verb];
  };
  const std::string journal = engine.play_out();
  EXPECT(performed.size() == 2 && performed["walk"] > 0 && performed["say"] > 0);
  EXPECT(engine.journal.back().fields["ending"].text() == "date");
  EXPECT(journal == output_of("replay \"$SCRATCH/performed\" --format jsonl"));
  EXPECT(journal != output_of("run dinner --seed 3 --format jsonl"));
}

void an_attempt_gets_its_ruling() {
  Server server("dinner");
  Engine engine(server.transport());
  const Id theft = engine.attempt("take(player, diary)");
  engine.play(2);
  const Id forbidden = engine.attempt("hum(player)");
  engine.play(0.1);
  EXPECT(engine.rulings.size() == 2 && engine.rulings[0].act == "take(player, diary)");
  EXPECT(engine.rulings[0].id == theft && engine.rulings[0].allowed);
  EXPECT(engine.rulings[1].id == forbidden && !engine.rulings[1].allowed && !engine.rulings[1].why.empty());
  Follower diary;
  EXPECT(engine.thing("diary")->holder == "player" && diary.step(engine, "diary", 1) && !diary.shown());
}

void questions_are_answered() {
  Server server("dinner");
  Engine engine(server.transport());
  EXPECT(engine.value_of("theo.place").text() == "hall" && engine.value_of("friend(mara, nina)").flag());
  const std::vector<std::string> acts = engine.answer_to(engine.ask_acts("diary")).acts;
  EXPECT(std::count(acts.begin(), acts.end(), "take(player, diary)") == 1);
  const auto choice = engine.answer_to(engine.ask_acts("diary")).choices.at(0);
  EXPECT(choice.act == acts[0] && choice.group == "Take" && choice.text == "Take Nina's diary");
  EXPECT(engine.answer_to(engine.ask_acts()).acts.size() > acts.size());
  const Id wrong = engine.ask("nobody.place");
  POLL_UNTIL(engine, !engine.errors.empty());
  EXPECT(engine.errors[0].id == wrong && engine.status() == Status::connected);
}

void a_loaded_story_goes_on_as_it_did() {
  Server server("dinner --stay");
  Engine engine(server.transport());
  engine.play(3);
  const Id id = engine.save();
  POLL_UNTIL(engine, !engine.saves.empty());
  engine.journal.clear();
  const std::string rest = engine.play_out();
  EXPECT(engine.saves[0].id == id && engine.load(engine.saves[0].save));
  POLL_UNTIL(engine, engine.welcomes.size() == 2);
  engine.journal.clear();
  EXPECT(engine.welcomes[1].t == 3 && engine.play_out() == rest);
  engine.restart(18446744073709551615U);
  POLL_UNTIL(engine, engine.welcomes.size() == 3);
  EXPECT(engine.welcomes[2].t == 0 && engine.welcomes[2].seed == 18446744073709551615U);
}

void a_save_over_64_kib_round_trips() {
  Server server("dinner");
  Engine engine(server.transport());
  const std::string stem(200, 'x');
  for (int number = 0; number < 400; ++number) engine.spawn(stem + std::to_string(number), "diary", "hall");
  engine.play(0.1);
  engine.save();
  engine.restart();
  POLL_UNTIL(engine, engine.welcomes.size() == 2);
  EXPECT(engine.saves.at(0).save.size() > 65536 && !engine.thing(stem + "399"));
  engine.load(engine.saves[0].save);
  POLL_UNTIL(engine, engine.welcomes.size() == 3);
  EXPECT(engine.thing(stem + "399"));
}

void a_new_server_on_the_same_port_is_found() {
  std::optional<Server> server(std::in_place, "dinner");
  Engine engine(server->transport());
  const std::uint16_t port = server->port();
  server.emplace("sitcom", port);
  POLL_UNTIL(engine, engine.welcomes.size() == 2);
  engine.play(1);
  EXPECT(engine.losses == 1 && engine.welcomes[1].title != engine.welcomes[0].title);
}

void reconnecting_brings_the_cues_in_flight() {
  Server server("dinner");
  Engine engine(server.transport(), able_to({"walk"}));
  const Cue walk = engine.first_awaited();
  engine.cues.clear();
  engine.wire.close();
  const auto is_the_walk = [&](const Cue& cue) {
    return cue.id == walk.id && cue.report && cue.who == walk.who && same(cue.path.back(), walk.path.back());
  };
  POLL_UNTIL(engine, std::any_of(engine.cues.begin(), engine.cues.end(), is_the_walk));
  EXPECT(engine.losses == 1 && engine.welcomes.size() == 2);
  engine.done(walk.id);
  engine.play(1);
  EXPECT(contains(engine.journal_text(), R"x("type":"started","act":"read(theo, diary)")x"));
}

// Jo's pose, as a watcher with those axes is told of it.
Thing jo_in(const char* axes, const Server& server, const Vec3& origin) {
  Hello hello;
  hello.axes = axes;
  hello.origin = origin;
  hello.watch = true;
  return *Engine(server.transport(), hello).thing("jo");
}

void a_point_and_a_quarter_turn_round_trip() {
  Server server("dinner");
  Hello hello = able_to({});
  hello.origin = {1000, 2000, 50};
  Engine engine(server.transport(), hello);
  // Unreal's yaw of 0 is along +X, which is north. A quarter turn to the right is along +Y, which is east.
  for (const auto& [ours, theirs] : {std::pair<Vec3, Vec3>{{1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {1, 0, 0}}}) {
    engine.pose("jo", Vec3{1055, 2700, 50}, ours);
    engine.play(0.1);
    const Thing plain = jo_in("scenario", server, {}), back = jo_in("unreal", server, hello.origin);
    EXPECT(plain.place == "kitchen" && same(plain.at, {7, 0.55, 0}) && same(plain.facing, theirs));
    EXPECT(same(back.at, {1055, 2700, 50}) && same(back.facing, ours));
  }
}

void a_decimal_round_trips_in_german() {
  Server server("dinner");
  Engine engine(server.transport());
  engine.set("theo.bold = " + Json(0.55).dump());
  engine.play(0.55);
  engine.play(0.45);
  EXPECT(engine.value_of("theo.bold").number() == 0.55 && engine.ticks.back() == 1);
}

void cjk_and_emoji_round_trip() {
  Server server("dinner");
  Engine engine(server.transport(), able_to({"walk"}));
  const std::string why = "门锁了 🍜 \"ü\"";
  engine.failed(engine.first_awaited().id, why);
  const auto says_why = [&](const JournalEntry& entry) { return contains(entry.fields["why"].text(), why); };
  engine.play(8);
  EXPECT(std::any_of(engine.journal.begin(), engine.journal.end(), says_why));
}

void the_game_changes_the_world() {
  Server server("dinner");
  Engine engine(server.transport());
  engine.spawn("kit", "jo", "kitchen");
  engine.remove("mara");
  engine.hold("theo");
  engine.can({"senses"}, "nina");
  engine.sense("nina", "jo", true, true);
  engine.happened("advise(jo, theo)");
  engine.play(0.1);
  EXPECT(engine.things.at(0).name == "kit" && engine.thing("kit")->place == "kitchen");
  EXPECT(engine.thing("mara")->place.empty() && engine.value_of("theo.knows_taste").flag());
  engine.release("theo");
  engine.pause();
  engine.play(5);
  engine.resume();
  engine.play(0.9);
  EXPECT(engine.ticks.back() == 1);
  engine.bye(true);
  POLL_UNTIL(engine, engine.status() == Status::closed);
  EXPECT(engine.has_ended());
}

void a_wrong_token_is_not_tried_again() {
  Server server("dinner --token sesame");
  Hello hello;
  Engine refused(server.transport(), hello);
  EXPECT(refused.errors.at(0).fatal && refused.status() == Status::closed);
  hello.token = "sesame";
  Engine admitted(server.transport(), hello);
  POLL_UNTIL(admitted, !admitted.ticks.empty());
}

}  // namespace

int main() {
  use_german_locale();
  RUN(with_no_abilities_the_journal_is_that_of_run);
  RUN(in_process_the_journal_is_the_same);
  RUN(a_pack_plays_as_its_source_does_and_a_damaged_one_is_refused);
  RUN(a_performed_story_ends_and_replays);
  RUN(an_attempt_gets_its_ruling);
  RUN(questions_are_answered);
  RUN(a_loaded_story_goes_on_as_it_did);
  RUN(a_save_over_64_kib_round_trips);
  RUN(a_new_server_on_the_same_port_is_found);
  RUN(reconnecting_brings_the_cues_in_flight);
  RUN(a_point_and_a_quarter_turn_round_trip);
  RUN(a_decimal_round_trips_in_german);
  RUN(cjk_and_emoji_round_trip);
  RUN(the_game_changes_the_world);
  RUN(a_wrong_token_is_not_tried_again);
}
