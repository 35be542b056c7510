// clang-format off
// Greenroom in your own process. This header is generated from bridge/c/src/lib.rs.
//
// Text is UTF-8. A story may be used from any thread, but from one at a time, and that thread needs 1 MiB of
// stack to spare. A null story is ignored. No call waits, starts a thread or opens a socket. A bug in Greenroom
// is read as a fatal `error`, and never unwinds into the caller.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One story, and the game's connection to it.
typedef struct GreenroomStory GreenroomStory;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's release, such as "0.1.0". It is never freed.
const char *greenroom_version(void);

// Never gives null. `scenario` is a file, a pack, a folder, "stock:" and a name, or the path of a file that will
// be added. `language` is a translation's code, or null. The scenario is loaded at the first write, and
// if that fails, the reason is read as a fatal `error`.
GreenroomStory *greenroom_new(const char *scenario,
                              uint64_t seed,
                              const char *language);

// Supplies a copy of one of the scenario's files, from the game's own assets. Once any is added, the disk
// is not read. It returns false, and adds nothing, after the first write.
bool greenroom_add_file(GreenroomStory *story, const char *path, const char *content, size_t count);

// Sends what a socket would carry: a `hello`, and then other messages, each ended by a line feed. They are
// acted on before it returns. It returns how many bytes it took, which is fewer than `count` while much is unread,
// and 0 once the story is closed.
size_t greenroom_write(GreenroomStory *story,
                       const char *messages,
                       size_t count);

// Copies out up to `room` bytes of Greenroom's messages, and returns how many. Under the free clock, it first
// plays the story up to now.
size_t greenroom_read(GreenroomStory *story, char *into, size_t room);

// False once all has been read after a `bye` or a fatal `error`. At the story's end it stays open, for `load` and `restart`.
bool greenroom_is_open(GreenroomStory *story);

// The story must not be used afterwards.
void greenroom_free(GreenroomStory *story);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
