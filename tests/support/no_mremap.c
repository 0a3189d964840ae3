// Preloaded on Linux, this makes arrays grow as they do on Windows and macOS.

void *mremap(void) {
    return (void *)-1;
}
