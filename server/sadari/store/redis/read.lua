#!lua flags=no-writes
-- Entries from `start` on, flat: id, at, data. XRANGE can only count entries, so it goes in short steps.
local log, start, limit, max_bytes = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local STEP = 8
local page, count, bytes = {}, 0, 0

repeat
  local entries = redis.call('XRANGE', log, start, '+', 'COUNT', math.min(STEP, limit - count))
  for _, entry in ipairs(entries) do
    local id, at, data = entry[1], entry[2][2], entry[2][4]
    page[3 * count + 1], page[3 * count + 2], page[3 * count + 3] = id, at, data
    start, count, bytes = '(' .. id, count + 1, bytes + #data
    if count == limit or (count > 1 and bytes >= max_bytes) then
      return page
    end
  end
until #entries < STEP
return page
