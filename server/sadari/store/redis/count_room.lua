#!lua
-- Notes when a room is due to expire, and forgets the rooms that have.
local census, room, now, life_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

redis.call('ZREMRANGEBYSCORE', census, '-inf', now)
redis.call('ZADD', census, now + life_ms, room)
redis.call('PEXPIRE', census, life_ms)
