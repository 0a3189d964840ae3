// What a C++ user would write first. Tidy input only. Usage: plain PUZZLE
#include <algorithm>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

using std::cin;
using std::cout;
using std::string;

static void fox() {
    string move;
    getline(cin, move);
    while (getline(cin, move)) {
        if (move == "Rock") cout << "Paper\n";
        else if (move == "Paper") cout << "Scissors\n";
        else if (move == "Scissors") cout << "Rock\n";
        else if (move == "Fox") cout << "Foxen\n";
        else break;
    }
}

static void ball() {
    const string phrase = " passes the ball to ";
    std::vector<string> passers;
    std::unordered_map<string, string> passer_to;
    string row;
    getline(cin, row);
    while (getline(cin, row)) {
        auto at = row.find(phrase);
        passers.push_back(row.substr(0, at));
        passer_to[row.substr(at + phrase.size())] = passers.back();
    }
    for (const auto &passer : passers) cout << passer << phrase << passer_to[passer] << '\n';
}

static void quest() {
    string line, command, a, b;
    getline(cin, line);
    std::vector<string> words;
    for (std::istringstream list(line); list >> a;) words.push_back(a);
    auto find = [&](const string &word) { return std::find(words.begin(), words.end(), word); };
    while (cin >> command && command != "Stop") {
        long index, length = words.size();
        if (command == "Delete" && cin >> index) {
            if (-1 <= index && index < length - 1) words.erase(words.begin() + (index + 1));
        } else if (command == "Put" && cin >> a >> index) {
            if (1 <= index && index <= length + 1) words.insert(words.begin() + (index - 1), a);
        } else if (command == "Swap" && cin >> a >> b) {
            auto first = find(a), second = find(b);
            if (first != words.end() && second != words.end()) std::iter_swap(first, second);
        } else if (command == "Replace" && cin >> a >> b) {
            if (auto old = find(b); old != words.end()) *old = a;
        } else {
            std::sort(words.begin(), words.end(), std::greater<>());
        }
    }
    for (size_t at = 0; at < words.size(); ++at) cout << (at ? " " : "") << words[at];
    cout << '\n';
}

int main(int count, char **arguments) {
    std::ios::sync_with_stdio(false);
    cin.tie(nullptr);
    const string puzzle = count > 1 ? arguments[1] : "";
    if (puzzle == "fox") fox();
    else if (puzzle == "ball") ball();
    else if (puzzle == "quest") quest();
    else return 2;
}
