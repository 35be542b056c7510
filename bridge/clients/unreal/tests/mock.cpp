// The client against a fake transport, and the TCP transport against a bare socket.
#include <csignal>
#include <limits>

#include "greenroom/follower.hpp"
#include "greenroom/tcp.hpp"
#include "harness.hpp"

namespace {

const std::string welcome_line = "{\"type\":\"welcome\",\"protocol\":1}\n";
const double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Fake final : Transport {
  State now = State::closed;
  State once_opened = State::open;
  std::string incoming, written;
  std::size_t write_room = std::string::npos;
  int opens = 0, writes = 0;

  void open() override {
    now = once_opened;
    ++opens;
  }
  void close() override { now = State::closed; }
  State state() override { return now; }

  std::size_t read(char* into, std::size_t room) override {
    const std::size_t count = incoming.copy(into, room);
    incoming.erase(0, count);
    return count;
  }

  std::size_t write(const char* bytes, std::size_t count) override {
    ++writes;
    written.append(bytes, std::min(count, write_room));
    return std::min(count, write_room);
  }
};

struct Rig : Recorder {
  Fake& wire;

  explicit Rig(const Options& options = impatient(), const Hello& hello = {}, Fake* fake = new Fake)
      : Recorder(fake, hello, options), wire(*fake) {}

  void hear(const std::string& bytes) {
    wire.incoming += bytes;
    poll();
  }

  void tell(std::string line) {
    std::replace(line.begin(), line.end(), '\n', ' ');
    hear(line + '\n');
  }

  void greet() {
    hear(welcome_line);
    wire.written.clear();
    wire.writes = 0;
  }

  std::string sent() {
    poll();
    return std::exchange(wire.written, {});
  }
};

void numbers_round_trip() {
  EXPECT(Json(0.55).dump() == "0.55" && Json(-1.5e-7).dump() == "-1.5e-07");
  for (const double value : {0.55, 0.1 + 0.2, -1234.5, 1e21, 5e-324, 1.7976931348623157e308}) {
    EXPECT(parse_json(Json(value).dump())->number() == value);
  }
  EXPECT(parse_json("-12.5E+1")->number() == -125 && parse_json("7.0")->whole() == 7);
  EXPECT(parse_json("1.5e-99999999999999999999")->number() == 0 && parse_json("1e999")->whole() == 0);
  EXPECT(parse_json("18446744073709551615")->whole() == 18446744073709551615U);
}

void text_round_trips() {
  EXPECT(parse_json(R"("\u00e9\u4F60\ud83c\udf5c\/\u0041")")->text() == "é你🍜/A");
  EXPECT(parse_json(R"("\ud83c\u0041\udf5c\ud83c")")->text() == "\uFFFDA\uFFFD\uFFFD");
  const std::string awkward("\"\\\n\r\t\b\f\x1f\0你", 12);
  EXPECT(Json(awkward).dump() == R"("\"\\\n\r\t\b\f\u001f\u0000你")");
  EXPECT(parse_json(Json(awkward).dump())->text() == awkward);
}

void bad_json_is_refused() {
  for (const char* bad : {"", "[1,]", "{\"a\":1,}", "{\"a\" 1}", "{a:1}", "01", "1.", "1e", "-", "0,55",
                          "NaN", "True", "\"\\x\"", "\"\\u12g4\"", "\"\t\"", "{} {}", "[}"}) {
    EXPECT(!parse_json(bad));
  }
  const std::string whole = R"({"a":[1.5e3,true,false,null,{}],"b":"\n"})";
  EXPECT(parse_json(whole)->dump() == whole);
  for (std::size_t cut = 0; cut < whole.size(); ++cut) EXPECT(!parse_json(whole.substr(0, cut)));
  EXPECT(parse_json(std::string(64, '[') + std::string(64, ']')));
  EXPECT(!parse_json(std::string(65, '[') + std::string(65, ']')));
  EXPECT(!parse_json(std::string(1000000, '[')));
}

void a_stream_may_be_split_at_any_byte() {
  const std::string stream = "\xEF\xBB\xBF{\"type\":\"welcome\",\"title\":\"晚餐\"}\r\n\r\n\n" +
                             std::string(R"({"type":"cue","cue":7.0,"text":"🍜\ud83c\udf5c"})") +
                             "\n{\"type\":\"ticked\",\"t\":0.55}\n";
  const auto heard_all = [](const Rig& rig) {
    return rig.errors.empty() && rig.welcomes.size() == 1 && rig.welcomes[0].title == "晚餐" &&
           rig.cues.size() == 1 && rig.cues[0].id == 7 && rig.cues[0].text == "🍜🍜" &&
           rig.ticks == std::vector<double>{0.55};
  };
  Rig dripped;
  for (std::size_t cut = 0; cut < stream.size(); ++cut) {
    Rig halved;
    halved.hear(stream.substr(0, cut));
    halved.hear(stream.substr(cut));
    EXPECT(heard_all(halved));
    dripped.hear(stream.substr(cut, 1));
  }
  EXPECT(heard_all(dripped));
}

void bad_and_unknown_messages_are_passed_over() {
  Rig rig;
  rig.greet();
  rig.hear("{\"type\":\n[1]\n{\"type\":\"novel\"}\n");
  rig.tell(R"({"type":"cue","cue":"x","path":[[1],7],"who":3,"novel":{}})");
  rig.tell(R"({"type":"ticked","t":2})");
  EXPECT(rig.errors.size() == 2 && rig.cues.size() == 1 && rig.ticks.size() == 1);
  EXPECT(rig.status() == Status::connected);
}

void a_welcome_is_decoded() {
  Rig rig;
  rig.tell(R"({"type":"welcome","protocol":1,"title":"T","t":2.5,"seed":9007199254740993,"warnings":["w"],
    "ticks_per_second":30,"player":{"who":"p","body":true,"may":["take"]},
    "places":[{"name":"a","label":"A","at":[1,2,3],"size":[4,5,6],"outdoors":true}],
    "ways":[{"between":["a","b"],"mouths":[[0,0,0],[1,0,0]],"door":"d","see_through":true}],
    "things":[{"name":"n","label":"N","kind":"k","is":"prop","place":"a","at":[7,8,9],"facing":[0,1,0],
    "holder":"p","closed":true,"speed":1.5,
    "moods":[{"name":"m","icon":"i","level":1,"rest":0.5,"seconds":null}]}]})");
  const Welcome& it = rig.welcomes.at(0);
  EXPECT(it.protocol == 1 && it.title == "T" && it.t == 2.5 && it.seed == 9007199254740993U);
  EXPECT(it.ticks_per_second == 30 && it.warnings.at(0) == "w");
  EXPECT(it.player->who == "p" && it.player->body && it.player->may.at(0) == "take");
  const Place& place = it.places.at(0);
  EXPECT(place.name == "a" && place.label == "A" && place.outdoors);
  EXPECT(same(place.at, {1, 2, 3}) && same(place.size, {4, 5, 6}));
  const Way& way = it.ways.at(0);
  EXPECT(way.between.at(1) == "b" && same(way.mouths.at(1), {1, 0, 0}) && way.door == "d" && way.see_through);
  const Thing& thing = it.things.at(0);
  EXPECT(thing.name == "n" && thing.label == "N" && thing.kind == "k" && thing.is == "prop");
  EXPECT(thing.place == "a" && same(thing.at, {7, 8, 9}) && same(thing.facing, {0, 1, 0}));
  EXPECT(thing.holder == "p" && thing.closed && thing.speed == 1.5);
  const Mood& mood = thing.moods.at(0);
  EXPECT(mood.name == "m" && mood.icon == "i" && mood.level == 1 && mood.rest == 0.5 && !mood.seconds);
}

void a_cue_is_decoded() {
  Rig rig;
  rig.tell(R"({"type":"cue","cue":4,"t":1,"who":"a","do":"v","report":true,"timeout":12,"seconds":2,
    "signals":["s"],"to":"b","path":[[1,2,3]],"speed":3,"facing":[0,1,0],"name":"n","text":"x","line":"l",
    "narration":true,"icon":"i","level":0.5,"rest":0.25,"args":{"k":"v"},"question":true})");
  const Cue& it = rig.cues.at(0);
  EXPECT(it.id == 4 && it.t == 1 && it.who == "a" && it.verb == "v" && it.report && it.timeout == 12.0);
  EXPECT(it.seconds == 2.0 && it.signals.at(0) == "s" && it.to == "b" && same(it.path.at(0), {1, 2, 3}));
  EXPECT(it.speed == 3 && same(it.facing, {0, 1, 0}) && it.name == "n" && it.text == "x" && it.line == "l");
  EXPECT(it.narration && it.icon == "i" && it.level == 0.5 && it.rest == 0.25);
  EXPECT(it.args["k"].text() == "v" && it.question);
}

void the_other_messages_are_decoded() {
  Rig rig;
  rig.tell(R"({"type":"thing","name":"d"})");
  rig.tell(R"({"type":"pose","who":"d","place":null,"moving":true,"closed":true})");
  EXPECT(rig.things.at(0).name == "d" && rig.poses.at(0).moving && !rig.poses[0].at &&
         rig.thing("d")->closed);
  rig.tell(R"({"type":"cancel","cue":4,"who":"a"})");
  EXPECT(rig.cancels.at(0).cue == 4 && rig.cancels[0].who == "a");
  rig.tell(R"({"type":"answer","id":2,"acts":["a"],"more":true})");
  EXPECT(rig.answers.at(0).id == 2 && rig.answers[0].acts.at(0) == "a" && rig.answers[0].more);
  rig.tell(R"({"type":"journal","entry":{"t":1.5,"type":"done","who":"a"}})");
  EXPECT(rig.journal.at(0).t == 1.5 && rig.journal[0].type == "done" && rig.journal[0].who == "a");
}

void the_hello_is_encoded() {
  Rig rig(impatient(), {"E", {"walk"}, true, "unreal", {1, 2, 0.55}, 3, "k", true, true});
  EXPECT(rig.tick(1) == 0);
  EXPECT(rig.sent() ==
         R"({"type":"hello","protocol":1,"engine":"E","can":["walk"],"clock":"lockstep","axes":"unreal",)"
         R"("origin":[1,2,0.55],"patience":3,"token":"k","watch":true,"takeover":true,"plays":[]})"
         "\n");
}

void every_other_message_is_encoded() {
  Rig rig;
  rig.greet();
  const auto gives = [&](Id id, const std::string& fields) {
    return rig.sent() == "{\"type\":" + fields + ",\"id\":" + std::to_string(id) + "}\n";
  };
  EXPECT(gives(rig.tick(0.55), R"("tick","dt":0.55)"));
  EXPECT(gives(rig.done(1), R"("done","cue":1)"));
  EXPECT(gives(rig.done(1, Json().set("k", "v")), R"("done","cue":1,"outputs":{"k":"v"})"));
  EXPECT(gives(rig.failed(1, "w"), R"("failed","cue":1,"why":"w")"));
  EXPECT(gives(rig.signal(1, "n"), R"("signal","cue":1,"name":"n")"));
  EXPECT(gives(rig.can({}), R"("can","can":[])"));
  EXPECT(gives(rig.can({"say"}, "a"), R"("can","can":["say"],"who":"a")"));
  EXPECT(
      gives(rig.pose("a", Vec3{1, 2, 3}, Vec3{0, 1}), R"("pose","who":"a","at":[1,2,3],"facing":[0,1,0])"));
  EXPECT(gives(rig.pose("a", {}, {}, "p"), R"("pose","who":"a","place":"p")"));
  EXPECT(
      gives(rig.sense("a", "b", true, false), R"("sense","who":"a","what":"b","sees":true,"hears":false)"));
  EXPECT(gives(rig.attempt("x"), R"("attempt","act":"x")"));
  EXPECT(gives(rig.happened("x"), R"("happened","act":"x")"));
  EXPECT(gives(rig.hold("a"), R"("hold","who":"a")"));
  EXPECT(gives(rig.release("a"), R"("release","who":"a")"));
  EXPECT(gives(rig.set("e"), R"("set","effect":"e")"));
  EXPECT(gives(rig.spawn("n", "l", "p"), R"("spawn","name":"n","like":"l","place":"p")"));
  EXPECT(gives(rig.remove("a"), R"("remove","who":"a")"));
  EXPECT(gives(rig.ask("e"), R"("ask","expression":"e")"));
  EXPECT(gives(rig.ask_acts(), R"("ask")") && gives(rig.ask_acts("a"), R"("ask","about":"a")"));
  EXPECT(gives(rig.save(), R"("save")") && gives(rig.load("s"), R"("load","save":"s")"));
  EXPECT(gives(rig.restart(), R"("restart")") && gives(rig.restart(0), R"("restart","seed":0)"));
  EXPECT(gives(rig.pause(), R"("pause")") && gives(rig.resume(), R"("resume")"));
  EXPECT(gives(rig.bye(true), R"("bye","stop":true)") && rig.tick(1) == 0);
}

void a_frame_is_one_write_and_a_short_write_is_finished_later() {
  Rig rig;
  rig.greet();
  rig.pause();
  rig.resume();
  rig.wire.write_room = 30;
  const std::string first = rig.sent();
  EXPECT(rig.wire.writes == 1 && first.size() == 30);
  EXPECT(first + rig.sent() == "{\"type\":\"pause\",\"id\":1}\n{\"type\":\"resume\",\"id\":2}\n");
}

void nan_is_never_sent() {
  Rig rig;
  rig.greet();
  EXPECT(rig.tick(not_a_number) == 0 && rig.tick(-std::numeric_limits<double>::infinity()) == 0);
  EXPECT(rig.pose("a", Vec3{0, not_a_number, 0}) == 0 && rig.done(1, Json().set("k", not_a_number)) == 0);
  EXPECT(rig.sent().empty() && contains(rig.errors.at(0).message, "`tick` was not sent"));
  Hello hello;
  hello.origin.x = not_a_number;
  Rig lost(impatient(), hello);
  EXPECT(lost.sent().empty() && lost.errors.at(0).fatal && lost.status() == Status::closed);
}

void buffers_are_bounded() {
  Options options = impatient();
  options.max_bytes = 1000;
  Rig rig(options);
  rig.greet();
  rig.wire.write_room = 0;
  EXPECT(rig.load(std::string(600, 'x')) != 0 && rig.load(std::string(600, 'x')) == 0);
  rig.hear(std::string(1000, 'x'));
  EXPECT(rig.errors.size() == 1 && contains(rig.errors[0].message, "full"));
  rig.hear("x");
  EXPECT(rig.errors.at(1).fatal && rig.status() == Status::closed);
}

void a_server_may_go_in_mid_message() {
  Rig rig;
  rig.greet();
  rig.hear(R"({"type":"cue","cue":1,"wh)");
  rig.tick(1);
  rig.wire.now = Transport::State::closed;
  EXPECT(rig.sent().empty() && rig.losses == 1 && rig.status() == Status::connecting);
  const std::string again = rig.sent();
  EXPECT(contains(again, "hello") && !contains(again, "tick"));
  rig.hear(welcome_line);
  EXPECT(rig.welcomes.size() == 2 && rig.cues.empty() && rig.errors.empty());
}

void a_silent_server_is_called_again() {
  Options options = impatient();
  options.timeout_seconds = 0.02;
  Rig silent(options), unreachable(options);
  POLL_UNTIL(silent, !silent.errors.empty() && silent.wire.now == Transport::State::open);
  EXPECT(silent.wire.opens > 1 && silent.losses == 0 && !silent.errors[0].fatal);
  unreachable.wire.once_opened = Transport::State::opening;
  POLL_UNTIL(unreachable, unreachable.wire.opens > 1);
  EXPECT(unreachable.wire.written.empty());
}

void only_a_fatal_error_closes() {
  Rig rig;
  rig.greet();
  rig.tell(R"({"type":"error","id":3,"message":"m"})");
  EXPECT(rig.errors.at(0).id == 3 && rig.errors[0].message == "m" && rig.status() == Status::connected);
  rig.tell(R"({"type":"error","message":"m","fatal":true})");
  rig.poll();
  EXPECT(rig.status() == Status::closed && rig.wire.opens == 1 && rig.losses == 1);
}

void a_callback_may_poll_and_close() {
  Rig rig;
  rig.on_welcome = [&](const Welcome&) {
    rig.poll();
    rig.bye();
    rig.close();
  };
  rig.hear(welcome_line + "{\"type\":\"ticked\",\"t\":1}\n");
  EXPECT(rig.ticks.empty() && rig.status() == Status::closed && contains(rig.sent(), "bye"));
}

void a_follower_jumps_and_then_glides() {
  Rig rig;
  Follower slow, fast;
  EXPECT(!slow.step(rig, "a", 0.1));
  rig.tell(R"({"type":"thing","name":"a","place":"p","at":[100,0,0],"facing":[0,1,0]})");
  EXPECT(slow.step(rig, "a", 0.1) && fast.step(rig, "a", 0) && slow.shown());
  EXPECT(same(slow.at(), {100, 0, 0}) && same(slow.facing(), {0, 1, 0}) && slow.speed() == 0);
  rig.tell(R"({"type":"pose","who":"a","place":"p","at":[200,0,0],"facing":[0,-1,0]})");
  slow.step(rig, "a", 0.1);
  for (int frame = 0; frame < 10; ++frame) fast.step(rig, "a", 0.01);
  EXPECT(slow.at().x > 100 && slow.at().x < 200 && same(slow.at(), fast.at()));
  EXPECT(std::abs(slow.speed() * 0.1 - (slow.at().x - 100)) < 1e-6 && same(fast.facing(), {0, -1, 0}));
  slow.reset();
  EXPECT(slow.step(rig, "a", 0.001) && same(slow.at(), {200, 0, 0}));
  rig.tell(R"({"type":"pose","who":"a","place":null})");
  EXPECT(slow.step(rig, "a", 0.1) && !slow.shown());
}

void a_held_prop_follows_its_holder() {
  Rig rig;
  rig.tell(R"({"type":"welcome","things":[{"name":"a","place":"p","at":[1,0,0]},
    {"name":"cup","place":"p","at":[9,0,0]},{"name":"player","place":null}]})");
  Follower cup;
  rig.tell(R"({"type":"cue","do":"attach","who":"cup","to":"a"})");
  rig.pose("a", Vec3{5, 0, 0});
  EXPECT(cup.step(rig, "cup", 1) && cup.shown() && same(cup.at(), {5, 0, 0}));
  rig.tell(R"({"type":"cue","do":"attach","who":"cup","to":"player"})");
  EXPECT(cup.step(rig, "cup", 1) && !cup.shown());
  rig.greet();
  EXPECT(!rig.thing("cup"));
}

// A loopback port that refuses connections until `listen` is called.
int bind_any_port(std::uint16_t& port) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  EXPECT(bind(listener, reinterpret_cast<sockaddr*>(&address), size) == 0);
  EXPECT(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size) == 0);
  port = ntohs(address.sin_port);
  return listener;
}

void tcp_waits_for_a_server_and_carries_long_messages() {
  std::uint16_t port = 0;
  const int listener = bind_any_port(port);
  Recorder client(new Tcp("localhost", port), {}, impatient());
  for (int refused = 0; refused < 5; ++refused) client.poll();
  EXPECT(client.status() == Status::connecting && listen(listener, 1) == 0);
  int peer = -1;
  POLL_UNTIL(client, (peer = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK)) >= 0);
  const std::string save(300000, 's');
  std::string unsent = welcome_line + R"({"type":"saved","id":1,"save":")" + save + "\"}\n{\"type\":\"tic";
  const auto send_some = [&] {
    const ssize_t count = send(peer, unsent.data(), unsent.size(), MSG_NOSIGNAL);
    return unsent.erase(0, count > 0 ? static_cast<std::size_t>(count) : 0).empty();
  };
  POLL_UNTIL(client, send_some() && !client.saves.empty());
  EXPECT(client.saves[0].save == save);
  close(peer);
  POLL_UNTIL(client, client.losses == 1);
  EXPECT(client.errors.empty() && client.status() == Status::connecting);
  close(listener);
}

void tcp_turns_off_nagles_algorithm() {
  std::uint16_t port = 0;
  const int listener = bind_any_port(port);
  EXPECT(listen(listener, 1) == 0);
  Tcp tcp("127.0.0.1", port);
  // A new socket takes the lowest free descriptor.
  const int next = dup(listener);
  close(next);
  tcp.open();
  int no_delay = 0;
  socklen_t size = sizeof no_delay;
  EXPECT(getsockopt(next, IPPROTO_TCP, TCP_NODELAY, &no_delay, &size) == 0 && no_delay);
  close(listener);
}

void tcp_neither_blocks_nor_raises_sigpipe() {
  std::uint16_t port = 0;
  const int listener = bind_any_port(port);
  EXPECT(listen(listener, 1) == 0 && std::signal(SIGPIPE, SIG_DFL) != SIG_ERR);
  Tcp tcp("127.0.0.1", port);
  tcp.open();
  while (tcp.state() == Transport::State::opening) std::this_thread::yield();
  int peer = -1;
  while ((peer = accept(listener, nullptr, nullptr)) < 0) std::this_thread::yield();
  const std::string block(1 << 20, 'x');
  while (tcp.write(block.data(), block.size()) > 0) EXPECT(tcp.state() == Transport::State::open);
  close(peer);
  for (int tries = 0; tries < 100; ++tries) tcp.write(block.data(), block.size());
  for (char byte; tcp.state() == Transport::State::open;) EXPECT(tcp.read(&byte, 1) == 0);
  close(listener);
}

}  // namespace

int main() {
  use_german_locale();
  RUN(numbers_round_trip);
  RUN(text_round_trips);
  RUN(bad_json_is_refused);
  RUN(a_stream_may_be_split_at_any_byte);
  RUN(bad_and_unknown_messages_are_passed_over);
  RUN(a_welcome_is_decoded);
  RUN(a_cue_is_decoded);
  RUN(the_other_messages_are_decoded);
  RUN(the_hello_is_encoded);
  RUN(every_other_message_is_encoded);
  RUN(a_frame_is_one_write_and_a_short_write_is_finished_later);
  RUN(nan_is_never_sent);
  RUN(buffers_are_bounded);
  RUN(a_server_may_go_in_mid_message);
  RUN(a_silent_server_is_called_again);
  RUN(only_a_fatal_error_closes);
  RUN(a_callback_may_poll_and_close);
  RUN(a_follower_jumps_and_then_glides);
  RUN(a_held_prop_follows_its_holder);
  RUN(tcp_waits_for_a_server_and_carries_long_messages);
  RUN(tcp_turns_off_nagles_algorithm);
  RUN(tcp_neither_blocks_nor_raises_sigpipe);
}
