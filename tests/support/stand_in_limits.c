// Preloaded on Linux, this has a process read its control groups and the machine's memory from
// stand-in files. They lie below the folder that STAND_IN_ROOT names, at their usual paths.

#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *const REPLACED[] = {"/proc/self/cgroup", "/proc/meminfo", "/sys/fs/cgroup"};

int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = va_arg(arguments, int);
    va_end(arguments);

    char stand_in[PATH_MAX];
    for (size_t at = 0; at < sizeof REPLACED / sizeof *REPLACED; at++) {
        if (strncmp(path, REPLACED[at], strlen(REPLACED[at])) == 0) {
            snprintf(stand_in, sizeof stand_in, "%s%s", getenv("STAND_IN_ROOT"), path);
            return syscall(SYS_openat, AT_FDCWD, stand_in, flags, mode);
        }
    }
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}
