#!lua flags=allow-oom
-- Sets a key's expiry to what it is. A replica that has this write has all that came before it.
local expires_at = redis.call('PEXPIRETIME', KEYS[1])
if expires_at > 0 then
  redis.call('PEXPIREAT', KEYS[1], expires_at)
end
