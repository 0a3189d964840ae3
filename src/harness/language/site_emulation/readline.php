<?php
if (!function_exists('readline')) {
    /** @return string|false */
    function readline(?string $prompt = null)
    {
        $line = fgets(STDIN);
        return $line === false ? false : rtrim($line, "\r\n");
    }
}
