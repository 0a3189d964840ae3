phrase = " passes the ball to "
count = int(input())
passers, receivers = [], []
for _ in range(count):
    row = input()
    cut = row.index(phrase)
    passers.append(row[0:cut])
    receivers.append(row[cut + 20 :])
for i in range(count):
    for j in range(count):
        if receivers[j] == passers[i]:
            print(passers[i] + phrase + passers[j])
            break
