#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char line[1 << 20], *words[1 << 16];
int len;

int find(char *word) {
    for (int i = 0; i < len; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

void exchange(int i, int j) {
    char *held = words[i];
    words[i] = words[j];
    words[j] = held;
}

int main(void) {
    char name[64], a[64], b[64];
    int index;
    fgets(line, sizeof line, stdin);
    for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) words[len++] = word;
    while (scanf("%s", name) == 1 && strcmp(name, "Stop") != 0) {
        if (strcmp(name, "Delete") == 0) {
            scanf("%d", &index);
            if (index < -1 || index + 1 >= len) continue;
            for (int i = index + 1; i < len - 1; i++) words[i] = words[i + 1];
            len--;
        } else if (strcmp(name, "Put") == 0) {
            scanf("%s %d", a, &index);
            if (index < 1 || index > len + 1) continue;
            for (int i = len; i >= index; i--) words[i] = words[i - 1];
            words[index - 1] = strdup(a);
            len++;
        } else if (strcmp(name, "Swap") == 0) {
            scanf("%s %s", a, b);
            if (find(a) >= 0 && find(b) >= 0) exchange(find(a), find(b));
        } else if (strcmp(name, "Replace") == 0) {
            scanf("%s %s", a, b);
            if (find(b) != -1) words[find(b)] = strdup(a);
        } else {
            for (int pass = 1; pass < len; pass++)
                for (int i = 0; i < len - pass; i++)
                    if (strcmp(words[i], words[i + 1]) < 0) exchange(i, i + 1);
        }
    }
    for (int i = 0; i < len; i++) printf(i + 1 < len ? "%s " : "%s\n", words[i]);
}
