#!lua flags=allow-oom
-- Forgets a code, if it points at this room.
local code, room = KEYS[1], ARGV[1]

if redis.call('GET', code) == room then
  redis.call('DEL', code)
end
