#include "learn/merge/sketch.h"

uint64_t sketch_sieve_plain(Sketch sketch, const uint64_t *even, const uint64_t *odd, uint32_t count)
{
    uint64_t passed = 0;
    while (count--)
        passed = 2 * passed + !((sketch[0] & odd[count]) | (sketch[1] & even[count]));
    return passed;
}

#ifdef __x86_64__
typedef uint64_t Words __attribute__((vector_size(8 * (SKETCH_OVERRUN + 1)), may_alias, aligned(8)));

__attribute__((target("avx2"))) static uint64_t sieve_avx2(Sketch sketch, const uint64_t *even,
                                                           const uint64_t *odd, uint32_t count)
{
    Words passed = {0}, bits = {1, 2, 4, 8};
    for (uint32_t at = 0; at < count; at += 4, bits <<= 4) {
        Words conflicts = (*(const Words *)&odd[at] & sketch[0]) | (*(const Words *)&even[at] & sketch[1]);
        passed |= (Words)(conflicts == 0) & bits;
    }
    return passed[0] | passed[1] | passed[2] | passed[3];
}
#endif

SketchSieve sketch_sieve(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return sieve_avx2;
#endif
    return sketch_sieve_plain;
}
