#include "base/bits.h"

#include "base/fixed_log.h"

void bit_tables_fill(BitTables *tables)
{
    const uint64_t step = 4283353945U; /* 2^(-1 / BIT), out of 2^32 */
    const uint32_t unit = FIXED_LOG_ONE / BIT;
    uint64_t chance = CERTAINTY;
    for (uint32_t i = 0; i < BIT; i++) {
        tables->logarithm[i] = (fixed_log2(BIT + i) - fixed_log2(BIT) + unit / 2) / unit;
        tables->chance[i] = chance;
        chance = chance * step >> 32;
    }
}
