/* The load generator: many websocket clients on one thread, driven from crowd.py.
 *
 * It sends each frame when it is due, whatever the server has answered so far, and notes when every event
 * and `ack` arrives. It naps instead of blocking on its sockets: real viewers are on other machines, so a
 * server's write should not pay for waking one.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

/* With more handshakes in flight than the listen backlog holds, TCP's retry timer would set the pace. */
enum { MAX_HANDSHAKES = 1000, MAX_SOCKETS = 1 << 15, MAX_SENDS = 1 << 17, MAX_RECEIPTS = 1 << 23 };
enum { BUFFER_SIZE = 1 << 22, WELCOME_HEAD_SIZE = 512, NAP_NS = 100000 };
enum { TEXT = 0x1, PING = 0x9, PONG = 0xA, COMPRESSED = 0x40, FINAL = 0x80, MASKED = 0x80 };

typedef struct { char *data; size_t size; } Bytes;
typedef enum { CONNECTING, UPGRADING, GREETED, WELCOMED, CLOSED } Phase;
typedef struct { int fd; Phase phase; Bytes request, hello, unread; } Socket;
typedef struct { Socket *socket; double due; Bytes frame; } Send;

/* crowd.py mirrors these four types and reads the variables. */
typedef struct { int64_t seq, at; } Bookmark;
typedef struct { double time; int64_t seq; } Ack;
typedef struct { double time; int32_t socket, first_seq, count, bytes; } Receipt;
typedef struct { int64_t welcomes, acks, refusals, events, gaps, drops, receipts, frames, repeats, cheers; } Counts;
Bookmark bookmarks[MAX_SOCKETS];
Ack acks[MAX_SENDS];
Receipt receipts[MAX_RECEIPTS];
Counts counts;

/* The sockets from `first` on take turns to send `frame`, one every `gap` seconds. */
static struct { int first; double due, gap; Bytes frame; } repeat;
static Socket sockets[MAX_SOCKETS];
static Send sends[MAX_SENDS];
static int poller, port, added, dialled, handshakes, scheduled, sent;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static Bytes copy(const char *data, size_t size) {
  return (Bytes){size ? memcpy(malloc(size), data, size) : NULL, size};
}

static char *after(char *from, char *end, const char *text) {
  char *found = memmem(from, end - from, text, strlen(text));
  return found ? found + strlen(text) : NULL;
}

static int starts(const char *at, const char *text) { return !strncmp(at, text, strlen(text)); }

static void hang_up(Socket *socket) {
  if (socket->phase == CLOSED) return;
  handshakes -= socket->phase != WELCOMED;
  socket->phase = CLOSED;
  close(socket->fd);
}

static void lose(Socket *socket) {
  counts.drops += socket->phase != CLOSED;
  hang_up(socket);
}

static void put(Socket *socket, Bytes bytes) {
  if (socket->phase == CLOSED) return;
  if (send(socket->fd, bytes.data, bytes.size, MSG_NOSIGNAL) != (ssize_t)bytes.size) lose(socket);
}

static void watch(Socket *socket, int operation, uint32_t events) {
  epoll_ctl(poller, operation, socket->fd, &(struct epoll_event){events, {.ptr = socket}});
}

static void dial(Socket *client) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  if ((client->fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) < 0) err(1, "socket");
  setsockopt(client->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  /* Closing resets, so that one run leaves the next no ports in TIME_WAIT. */
  setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
  if (connect(client->fd, (void *)&address, sizeof address) && errno != EINPROGRESS) err(1, "connect");
  watch(client, EPOLL_CTL_ADD, EPOLLOUT);
  handshakes++;
}

static void note(Receipt receipt) {
  if (!receipt.count) return;
  if (counts.receipts == MAX_RECEIPTS) errx(1, "more than %d frames in one run", MAX_RECEIPTS);
  counts.events += receipt.count;
  receipts[counts.receipts++] = receipt;
}

/* Every system under test writes `type` first, and in an event `seq` and `at` next, so no parser is needed. */
static Receipt read_messages(Socket *socket, char *at, char *end, int wire_bytes) {
  Bookmark *bookmark = &bookmarks[socket - sockets];
  Receipt receipt = {now(), socket - sockets, 0, 0, wire_bytes};
  for (char *type; (type = after(at, end, "{\"type\":\""));) {
    at = after(type, end, "\"");
    if (starts(at, ",\"seq\":") && !starts(type, "welcome\"")) {
      int64_t seq = strtol(at + strlen(",\"seq\":"), &at, 10);
      counts.gaps += seq != bookmark->seq + 1;
      *bookmark = (Bookmark){seq, strtol(at + strlen(",\"at\":"), &at, 10)};
      if (!receipt.count++) receipt.first_seq = seq;
    } else if (starts(type, "ack\"")) {
      acks[atol(after(at, end, "\"id\":\""))] = (Ack){receipt.time, atol(after(at, end, "\"seq\":"))};
      counts.acks++;
    } else if (starts(type, "welcome\"")) {
      /* A socket that asked to resume keeps its bookmark, so a snapshot instead shows as a gap. */
      if (!bookmark->seq)
        *bookmark = (Bookmark){atol(after(at, end, "\"seq\":")), atol(after(at, end, "\"at\":"))};
      socket->phase = WELCOMED;
      handshakes--;
      counts.welcomes++;
    } else if (starts(type, "crowd\"")) {
      /* Only the first socket adds them up, and the benchmark cheers with one emoji. */
      char *cheers = after(at, end, "\"cheers\":{");
      if (socket == sockets && *cheers != '}') counts.cheers += atol(after(cheers, end, ":"));
    } else if (starts(type, "error\"") && !counts.refusals++) {
      warnx("refused: %.*s", (int)(end - type), type);
    }
  }
  return receipt;
}

/* Only the first `most` bytes are expanded. */
static Bytes expand(Bytes packed, size_t most) {
  static char input[BUFFER_SIZE], text[BUFFER_SIZE];
  static z_stream inflater;
  memcpy(mempcpy(input, packed.data, packed.size), "\0\0\xff\xff", 4);
  if (inflateReset(&inflater) != Z_OK) inflateInit2(&inflater, -MAX_WBITS);
  inflater.next_in = (Bytef *)input, inflater.avail_in = packed.size + 4;
  inflater.next_out = (Bytef *)text, inflater.avail_out = most;
  if (inflate(&inflater, Z_SYNC_FLUSH) != Z_OK) errx(1, "bad compressed frame: %s", inflater.msg);
  return (Bytes){text, inflater.total_out};
}

/* Thousands of sockets get the same events in the same bytes. Parsing those once keeps the generator ahead. */
static void read_text(Socket *socket, Bytes payload, int is_compressed, int wire_bytes) {
  static char last[BUFFER_SIZE];
  static struct { size_t size; Receipt receipt; Bookmark end; } seen;
  Bookmark *bookmark = &bookmarks[socket - sockets];
  int is_repeat = seen.size && payload.size == seen.size && !memcmp(payload.data, last, seen.size);
  /* The first socket counts the cheers, and a gap is left for the parser to count. */
  if (is_repeat && socket != sockets && bookmark->seq + 1 == seen.receipt.first_seq) {
    *bookmark = seen.end;
    return note((Receipt){now(), socket - sockets, seen.receipt.first_seq, seen.receipt.count, wire_bytes});
  }
  Counts before = counts;
  /* Of a newcomer's welcome, only what comes before the state is needed. */
  Bytes text = is_compressed ? expand(payload, bookmark->seq ? BUFFER_SIZE : WELCOME_HEAD_SIZE) : payload;
  Receipt receipt = read_messages(socket, text.data, text.data + text.size, wire_bytes);
  if (receipt.count && !memcmp(&before, &counts, sizeof counts)) {
    memcpy(last, payload.data, payload.size);
    seen = (typeof(seen)){payload.size, receipt, *bookmark};
  }
  note(receipt);
}

/* Returns where the next frame starts, or NULL if this one is not all here yet. */
static char *read_frame(Socket *socket, char *start, char *end) {
  uint8_t *head = (uint8_t *)start;
  if (end - start < 2) return NULL;
  int size_bytes = head[1] == 127 ? 8 : head[1] == 126 ? 2 : 0;
  Bytes payload = {start + 2 + size_bytes, size_bytes ? 0 : head[1]};
  if (payload.data > end) return NULL;
  for (int i = 0; i < size_bytes; i++) payload.size = payload.size << 8 | head[2 + i];
  char *next = payload.data + payload.size;
  if (next > end) return NULL;
  if ((head[0] & 0xF) == PING) {
    char pong[6 + 125] = {FINAL | PONG, MASKED | payload.size};
    memcpy(pong + 6, payload.data, payload.size);
    put(socket, (Bytes){pong, 6 + payload.size});
  } else if ((head[0] & 0xF) == TEXT) {
    counts.frames++;
    read_text(socket, payload, head[0] & COMPRESSED, next - start);
  }
  return next;
}

static void receive(Socket *socket) {
  static char buffer[BUFFER_SIZE];
  size_t kept = socket->unread.size;
  ssize_t size = read(socket->fd, buffer + kept, sizeof buffer - kept);
  if (size <= 0) return lose(socket);
  if (kept) memcpy(buffer, socket->unread.data, kept);
  char *at = buffer, *end = buffer + kept + size, *next;
  if (socket->phase == UPGRADING && (next = after(at, end, "\r\n\r\n"))) {
    if (!starts(at, "HTTP/1.1 101")) return lose(socket);
    at = next;
    socket->phase = GREETED;
    put(socket, socket->hello);
  }
  while (socket->phase != UPGRADING && (next = read_frame(socket, at, end))) at = next;
  free(socket->unread.data);
  socket->unread = copy(at, end - at);
}

static void serve(Socket *socket) {
  if (socket->phase != CONNECTING) return receive(socket);
  socket->phase = UPGRADING;
  watch(socket, EPOLL_CTL_MOD, EPOLLIN);
  put(socket, socket->request);
}

void crowd_open(int server_port) { poller = epoll_create1(EPOLL_CLOEXEC), port = server_port; }

int crowd_add(const char *request, const char *hello, int hello_size) {
  if (added == MAX_SOCKETS) errx(1, "more than %d sockets in one run", MAX_SOCKETS);
  sockets[added] = (Socket){.request = copy(request, strlen(request)), .hello = copy(hello, hello_size)};
  return added++;
}

/* Calls come in the order of `due`. */
void crowd_send(int socket, double due, const char *frame, int size) {
  if (scheduled == MAX_SENDS) errx(1, "more than %d commands in one run", MAX_SENDS);
  sends[scheduled++] = (Send){&sockets[socket], due, copy(frame, size)};
}

void crowd_repeat(int first, double gap, const char *frame, int size) {
  free(repeat.frame.data);
  repeat = (typeof(repeat)){first, now(), gap, copy(frame, size)};
}

void crowd_drop(int socket) { hang_up(&sockets[socket]); }

void crowd_run(double until) {
  struct epoll_event ready[64];
  /* Cheers that fell due while the figures were being worked out would come as one flood. */
  if (repeat.due < now() - 0.1) repeat.due = now();
  do {
    for (; sent < scheduled && sends[sent].due <= now(); sent++) put(sends[sent].socket, sends[sent].frame);
    for (; repeat.gap && repeat.due <= now(); repeat.due += repeat.gap, counts.repeats++)
      put(&sockets[repeat.first + counts.repeats % (added - repeat.first)], repeat.frame);
    for (int i = 0; i < 16 && dialled < added && handshakes < MAX_HANDSHAKES; i++) dial(&sockets[dialled++]);
    int count = epoll_wait(poller, ready, sizeof ready / sizeof *ready, 0);
    for (int i = 0; i < count; i++) serve(ready[i].data.ptr);
    if (count < 16 && now() < until) nanosleep(&(struct timespec){0, NAP_NS}, NULL);
  } while (now() < until);
}

void crowd_close(void) {
  for (int i = 0; i < added; i++) {
    if (i < dialled) hang_up(&sockets[i]);
    free(sockets[i].request.data), free(sockets[i].hello.data), free(sockets[i].unread.data);
  }
  for (int i = 0; i < scheduled; i++) free(sends[i].frame.data);
  free(repeat.frame.data), memset(&repeat, 0, sizeof repeat);
  close(poller);
  memset(bookmarks, 0, sizeof bookmarks), memset(acks, 0, sizeof acks);
  counts = (Counts){0};
  added = dialled = handshakes = scheduled = sent = 0;
}
