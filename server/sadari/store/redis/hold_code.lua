#!lua
-- Points a code at a room, unless it points at another. Returns 1 or 0.
local code, room, life_ms = KEYS[1], ARGV[1], ARGV[2]

if (redis.call('GET', code) or room) ~= room then
  return 0
end
redis.call('SET', code, room, 'PX', life_ms)
return 1
