count = int(input())
moves = [input() for _ in range(count)]
at = 0
while at < count and moves[at] != "Foxen":
    if moves[at] == "Rock":
        print("Paper")
    elif moves[at] == "Paper":
        print("Scissors")
    elif moves[at] == "Scissors":
        print("Rock")
    else:
        print("Foxen")
    at += 1
