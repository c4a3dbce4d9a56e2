#!lua flags=allow-oom
-- Removes a room if its head is the expected one. Returns 1, or 0 with nothing removed.
local expected, channel, notice = ARGV[1], ARGV[2], ARGV[3]

local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not head or head[1] .. '@' .. head[2][2] ~= expected then
  return 0
end

redis.call('UNLINK', unpack(KEYS))
redis.call('SPUBLISH', channel, notice)
return 1
