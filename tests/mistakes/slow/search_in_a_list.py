# TLE: goes to this line
seen, found = list(range(50_000)), 0
for x in range(50_000):
    if -x in seen:  # here
        found += 1
    found += 1
print(found)
