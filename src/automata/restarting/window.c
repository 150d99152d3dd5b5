#include "automata/restarting/window.h"

Window window_on(Word word, uint32_t position, uint32_t lookahead)
{
    Window window = 0;
    for (uint32_t at = MIN(position + lookahead, word.length + 1) + 1; at-- > position;)
        window = window << 8 | (at == 0 ? LEFT_END : at > word.length ? RIGHT_END : word.letters[at - 1]);
    return window;
}

uint32_t window_letter_positions(Window window)
{
    uint32_t positions = 0;
    for (uint32_t bit = 1; window; window >>= 8, bit <<= 1)
        if (window_at(window, 0) >= FIRST_LETTER)
            positions |= bit;
    return positions;
}

Window window_delete(Window window, uint32_t positions)
{
    Window rest = 0;
    for (uint32_t at = window_length(window); at--;)
        if (!(positions >> at & 1))
            rest = rest << 8 | window_at(window, at);
    return rest;
}

bool window_is_subsequence(Window part, Window window)
{
    for (; window; window >>= 8)
        if (window_at(part, 0) == window_at(window, 0))
            part >>= 8;
    return !part;
}

Word window_replace(Word word, uint32_t position, Window from, Window to, uint8_t *out)
{
    uint32_t length = position ? position - 1 : 0;
    uint32_t rest = length + (uint32_t)__builtin_popcount(window_letter_positions(from));
    if (length)
        memcpy(out, word.letters, length);
    for (; to; to >>= 8)
        if (window_at(to, 0) >= FIRST_LETTER)
            out[length++] = window_at(to, 0);
    if (rest < word.length)
        memcpy(out + length, word.letters + rest, word.length - rest);
    return (Word){out, length + word.length - rest};
}
