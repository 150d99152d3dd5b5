#pragma once

#include <stddef.h>
#include <stdint.h>

/* The few vector operations that C's operators lack, for the instruction set being compiled. A vector is one
 * to four groups of 16 bytes, and no shuffle crosses from one group to another. */

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if defined(__AVX512BW__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define X86(operation, a, b) _mm512_##operation((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define X86(operation, a, b) _mm256_##operation((__m256i)(a), (__m256i)(b))
#else
#define VECTOR_BYTES 16
#endif

enum { GROUP_BYTES = 16, GROUPS = VECTOR_BYTES / GROUP_BYTES, COUNTS_PER_VECTOR = VECTOR_BYTES / 4 };

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t BytePairs __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t Counts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint64_t Sums __attribute__((vector_size(VECTOR_BYTES), may_alias));

ALWAYS_INLINE Counts counts_max(Counts a, Counts b)
{
#ifdef X86
    return (Counts)X86(max_epu32, a, b);
#else
    return b ^ ((a ^ b) & (Counts)(a > b));
#endif
}

#if defined(X86)

/* Entry `index % 16` of each group's table, or 0 where the index is 128 or more. */
ALWAYS_INLINE Bytes bytes_shuffle(Bytes table, Bytes index)
{
    return (Bytes)X86(shuffle_epi8, table, index);
}

/* The first or the second halves of each group of `a` and `b`, byte about. */
ALWAYS_INLINE Bytes bytes_zip_low(Bytes a, Bytes b)
{
    return (Bytes)X86(unpacklo_epi8, a, b);
}

ALWAYS_INLINE Bytes bytes_zip_high(Bytes a, Bytes b)
{
    return (Bytes)X86(unpackhi_epi8, a, b);
}

ALWAYS_INLINE Bytes bytes_min(Bytes a, Bytes b)
{
    return (Bytes)X86(min_epu8, a, b);
}

/* The sum of each eight bytes. */
ALWAYS_INLINE Sums bytes_sum(Bytes bytes)
{
    return (Sums)X86(sad_epu8, bytes, (Bytes){0});
}

/* The low bytes of `a`, then of `b`, `c` and `d`, group by group. */
ALWAYS_INLINE Bytes bytes_narrow(Counts a, Counts b, Counts c, Counts d)
{
    return (Bytes)X86(packus_epi16, X86(packus_epi32, a & 0xff, b & 0xff),
                      X86(packus_epi32, c & 0xff, d & 0xff));
}

/* The same 16 bytes in every group. */
ALWAYS_INLINE Bytes bytes_repeat(const uint8_t *group)
{
#if VECTOR_BYTES == 64
    return (Bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)group));
#else
    return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)group));
#endif
}

/* Four numbers from each of GROUPS arrays. */
ALWAYS_INLINE Counts counts_gather(const uint32_t *const *arrays, size_t offset)
{
    __m256i low = _mm256_loadu2_m128i((const void *)(arrays[1] + offset), (const void *)(arrays[0] + offset));
#if VECTOR_BYTES == 64
    __m256i high =
        _mm256_loadu2_m128i((const void *)(arrays[3] + offset), (const void *)(arrays[2] + offset));
    return (Counts)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#else
    return (Counts)low;
#endif
}

/* The first COUNTS_PER_VECTOR bytes. */
ALWAYS_INLINE Counts counts_widen(const uint8_t *bytes)
{
#if VECTOR_BYTES == 64
    return (Counts)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
#else
    return (Counts)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
#endif
}

#elif defined(__aarch64__)
#include <arm_neon.h>

ALWAYS_INLINE Bytes bytes_shuffle(Bytes table, Bytes index)
{
    return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)(index & 0x8f));
}

ALWAYS_INLINE Bytes bytes_zip_low(Bytes a, Bytes b)
{
    return (Bytes)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
}

ALWAYS_INLINE Bytes bytes_zip_high(Bytes a, Bytes b)
{
    return (Bytes)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

ALWAYS_INLINE Bytes bytes_min(Bytes a, Bytes b)
{
    return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

ALWAYS_INLINE Sums bytes_sum(Bytes bytes)
{
    return (Sums)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)bytes)));
}

ALWAYS_INLINE Bytes bytes_narrow(Counts a, Counts b, Counts c, Counts d)
{
    return (Bytes)vuzp1q_u8((uint8x16_t)vuzp1q_u16((uint16x8_t)a, (uint16x8_t)b),
                            (uint8x16_t)vuzp1q_u16((uint16x8_t)c, (uint16x8_t)d));
}

ALWAYS_INLINE Bytes bytes_repeat(const uint8_t *group)
{
    return (Bytes)vld1q_u8(group);
}

ALWAYS_INLINE Counts counts_gather(const uint32_t *const *arrays, size_t offset)
{
    return (Counts)vld1q_u32(arrays[0] + offset);
}

ALWAYS_INLINE Counts counts_widen(const uint8_t *bytes)
{
    return (Counts){bytes[0], bytes[1], bytes[2], bytes[3]};
}

#endif
