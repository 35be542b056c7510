// The real `greenroom serve`, and a client that waits for its replies. GREENROOM names the command.
#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "greenroom/in_process.hpp"
#include "greenroom/tcp.hpp"
#include "harness.hpp"

inline std::string output_of(const std::string& arguments) {
  std::FILE* pipe = popen(("\"$GREENROOM\" " + arguments).c_str(), "r");
  std::string text;
  for (int c; (c = std::fgetc(pipe)) != EOF;) text += static_cast<char>(c);
  EXPECT(pclose(pipe) == 0);
  return text;
}

class Server {
 public:
  explicit Server(const std::string& arguments, std::uint16_t port = 0) {
    const std::string command =
        "exec \"$GREENROOM\" serve --seed 3 --listen 127.0.0.1:" + std::to_string(port) + ' ' + arguments;
    int ends[2];
    EXPECT(pipe2(ends, O_CLOEXEC) == 0 && (child_ = fork()) >= 0);
    if (child_ == 0) become(command, ends[1]);
    close(ends[1]);
    log_ = fdopen(ends[0], "r");
    for (char line[1024]; std::fgets(line, sizeof line, log_);) {
      if (std::sscanf(line, "listening on 127.0.0.1:%hu", &port_) == 1) break;
      std::fputs(line, stderr);
    }
    EXPECT(port_ != 0);
  }

  ~Server() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    std::fclose(log_);
  }

  std::uint16_t port() const { return port_; }
  Tcp* transport() const { return new Tcp("127.0.0.1", port_); }

 private:
  // The death signal keeps a failed test from leaving its server behind.
  [[noreturn]] static void become(const std::string& command, int log) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    std::_Exit(127);
  }

  pid_t child_ = 0;
  std::FILE* log_ = nullptr;
  std::uint16_t port_ = 0;
};

inline Hello able_to(const std::vector<std::string>& abilities) {
  Hello hello;
  hello.can = abilities;
  hello.lockstep = true;
  return hello;
}

struct Engine : Recorder {
  Transport& wire;

  explicit Engine(Transport* transport, const Hello& hello = able_to({}))
      : Recorder(transport, hello, impatient()), wire(*transport) {
    POLL_UNTIL(*this, !welcomes.empty() || !errors.empty());
  }

  void play(double seconds) {
    const std::size_t before = ticks.size();
    EXPECT(tick(seconds));
    POLL_UNTIL(*this, ticks.size() > before || !errors.empty());
    for (const Error& error : errors) std::fprintf(stderr, "error: %s\n", error.message.c_str());
    EXPECT(errors.empty());
  }

  bool has_ended() const { return !journal.empty() && journal.back().type == "end"; }

  std::string play_out() {
    while (!has_ended()) play(0.55);
    return journal_text();
  }

  std::string journal_text() const {
    std::string text;
    for (const JournalEntry& entry : journal) text += entry.fields.dump() + '\n';
    return text;
  }

  Answer answer_to(Id id) {
    POLL_UNTIL(*this, !answers.empty() && answers.back().id == id);
    return answers.back();
  }

  Json value_of(const std::string& expression) { return answer_to(ask(expression)).value; }

  Cue first_awaited() {
    for (std::size_t next = 0;; ++next) {
      while (next == cues.size()) play(0.1);
      if (cues[next].report) return cues[next];
    }
  }
};
