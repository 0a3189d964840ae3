// Preloaded on Linux, this imitates a quota on NFS, where every write succeeds and the error comes
// later. It holds for each file that is open for writing in a folder named "quota". If such a file
// is longer than QUOTA_BYTES, the calls that QUOTA_CALL names, "close" or "sync", cut it and fail.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool loses_data(int descriptor, const char *call) {
    char link[64], path[PATH_MAX] = "";
    struct stat status;
    long quota = atol(getenv("QUOTA_BYTES"));

    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (strcmp(call, getenv("QUOTA_CALL")) != 0 || readlink(link, path, sizeof path - 1) < 0 ||
        !strstr(path, "/quota/") || strstr(path, ".foxen-log")) {
        return false;
    }
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size <= quota) {
        return false;
    }
    return truncate(link, quota) == 0;
}

static int fail(void) {
    errno = EDQUOT;
    return -1;
}

int close(int descriptor) {
    bool is_writer = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    bool has_lost = is_writer && loses_data(descriptor, "close");
    int outcome = syscall(SYS_close, descriptor);
    return has_lost ? fail() : outcome;
}

int fsync(int descriptor) {
    return loses_data(descriptor, "sync") ? fail() : syscall(SYS_fsync, descriptor);
}
