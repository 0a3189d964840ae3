/* A solution to fox for Windows, with the fault that its argument names. */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    const char *fault = count > 1 ? words[1] : "";
#define HAS(name) (strcmp(fault, name) == 0)
    if (HAS("sleeps")) Sleep(INFINITE);
    if (HAS("crashes")) *(volatile int *)0 = 0;
    if (HAS("exits")) return fputs("gave up\n", stderr), 3;
    if (HAS("leaves-a-child") && _spawnl(_P_NOWAIT, words[0], "left-behind", "sleeps", NULL) < 0) return 1;
    if (HAS("launches-a-hog")) return _spawnl(_P_WAIT, words[0], "hog", "hogs", NULL);
    if (HAS("hogs")) {
        volatile char *block = malloc(100 << 20);
        for (int at = 0; at < 100 << 20; at += 4096) block[at] = 1;
        Sleep(INFINITE);
    }
    while (HAS("floods")) puts("Paper");

    char played[16];
    int moves = 0;
    scanf("%d", &moves);
    while (moves-- > 0 && scanf("%15s", played) == 1 && strcmp(played, "Foxen") != 0) {
        const char *to_fox = HAS("misplays") ? "Rock" : "Foxen";
        puts(*played == 'R' ? "Paper" : *played == 'P' ? "Scissors" : *played == 'S' ? "Rock" : to_fox);
    }
}
