/* The least that any server could spend: one write() for each event and socket, and nothing else.
 *
 * It speaks only as much of the protocol as crowd.c needs: one room, a whole short frame in each read,
 * and a mask of zeros.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum { MAX_SOCKETS = 1 << 15, CLIENT_HEADER = 6 };

static int viewers[MAX_SOCKETS], viewer_count;
static long seq = 1;

static void send_text(const int *sockets, int count, const char *text) {
  char frame[512] = {0x81, 126};
  int size = strlen(text), header = size < 126 ? 2 : 4;
  if (header == 2) frame[1] = size;
  else frame[2] = size >> 8, frame[3] = size;
  memcpy(frame + header, text, size);
  for (int i = 0; i < count; i++) write(sockets[i], frame, header + size);
}

static void relay(int sender, const char *command) {
  char id[32], type[32], fields[256], text[400];
  if (sscanf(command, "{\"id\":\"%31[^\"]\",\"type\":\"%31[^\"]\",%255[^}]", id, type, fields) != 3) return;
  sprintf(text, "[{\"type\":\"ack\",\"id\":\"%s\",\"seq\":%ld}]", id, ++seq);
  send_text(&sender, 1, text);
  sprintf(text, "[{\"type\":\"%s\",\"seq\":%ld,\"at\":%ld,%s}]", type, seq, time(NULL) * 1000, fields);
  send_text(viewers, viewer_count, text);
}

static void receive(int client) {
  char input[1 << 16], welcome[64];
  ssize_t size = read(client, input, sizeof input - 1);
  if (size <= 0) return (void)close(client);
  input[size] = 0;
  if (!strncmp(input, "GET ", 4)) return (void)dprintf(client, "HTTP/1.1 101 Switching Protocols\r\n\r\n");
  if (strstr(input + CLIENT_HEADER, "\"hello\"")) {
    viewers[viewer_count++] = client;
    sprintf(welcome, "[{\"type\":\"welcome\",\"seq\":%ld,\"at\":0}]", seq);
    return send_text(&client, 1, welcome);
  }
  for (char *frame = input; frame < input + size; frame += CLIENT_HEADER + (frame[1] & 0x7F))
    relay(client, frame + CLIENT_HEADER);
}

static void watch(int poller, int socket) {
  epoll_ctl(poller, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {.fd = socket}});
}

int main(int count, char **arguments) {
  if (count < 2) errx(2, "usage: floor PORT");
  struct sockaddr_in address = {AF_INET, htons(atoi(arguments[1])), {htonl(INADDR_LOOPBACK)}, {0}};
  int listener = socket(AF_INET, SOCK_STREAM, 0), poller = epoll_create1(0);
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  if (bind(listener, (void *)&address, sizeof address) || listen(listener, 2048)) err(1, "listen");
  signal(SIGPIPE, SIG_IGN);
  watch(poller, listener);
  for (struct epoll_event ready; epoll_wait(poller, &ready, 1, -1) == 1;) {
    if (ready.data.fd == listener) watch(poller, accept(listener, NULL, NULL));
    else receive(ready.data.fd);
  }
}
