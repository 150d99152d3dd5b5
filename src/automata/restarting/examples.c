#include "automata/restarting/examples.h"

#include "base/error.h"

/* A kind of word has run out after this many useless draws in a row. */
enum { PATIENCE = 300, LONGEST_PIECE = 8, ROOM = LONGEST_WORD + 2 * LONGEST_PIECE };

typedef enum { MEMBER, NEAR_MISS, RANDOM_WORD, SOURCES } Source;
typedef enum { DELETE, INSERT, REPLACE, SWAP, CUT_PIECE, REPEAT_PIECE, INSERT_MEMBER, EDITS } Edit;

bool example_shape_check(uint32_t count, uint32_t longest, GError **error)
{
    return (count <= MAX_EXAMPLES && longest <= LONGEST_WORD) ||
           fail(error, "at most %d words of at most %d symbols can be drawn from a language", MAX_EXAMPLES,
                LONGEST_WORD);
}

ExampleShape example_shape(uint32_t count, uint32_t longest)
{
    uint32_t members = count / 2, near_misses = (count - members + 1) / 2;
    return (ExampleShape){members, near_misses, count - members - near_misses, .longest = longest};
}

static uint8_t random_letter(const Members *members, Random *random)
{
    return FIRST_LETTER + random_below(random, members_alphabet(members)->size);
}

/* Edits the word in place, and returns its new length. */
static uint32_t edit(const Members *members, uint8_t *letters, uint32_t length, Random *random)
{
    uint8_t piece[LONGEST_WORD] = {random_letter(members, random)};
    Edit kind = random_below(random, EDITS);
    uint32_t at = random_below(random, length + 1), size = 2 + random_below(random, LONGEST_PIECE - 1);
    uint32_t removed = kind == DELETE || kind == REPLACE, inserted = kind == INSERT || kind == REPLACE;
    if (kind == SWAP && at + 2 <= length) {
        piece[0] = letters[at + 1];
        piece[1] = letters[at];
        removed = inserted = 2;
    } else if (kind == CUT_PIECE) {
        removed = size;
    } else if (kind == REPEAT_PIECE) {
        memcpy(piece, letters + at, inserted = MIN(size, length - at));
    } else if (kind == INSERT_MEMBER) {
        inserted = members_draw(members, 1, LONGEST_PIECE, random, piece).length;
        inserted = inserted == NONE ? 0 : inserted;
    }
    removed = MIN(removed, length - at);
    memmove(letters + at + inserted, letters + at + removed, length - at - removed);
    memcpy(letters + at, piece, inserted);
    return length - removed + inserted;
}

static Word draw_word(const Members *members, Source source, const ExampleShape *shape, Random *random,
                      uint8_t *letters)
{
    if (source == RANDOM_WORD) {
        uint32_t length = shape->shortest + random_below(random, shape->longest - shape->shortest + 1);
        for (uint32_t at = 0; at < length; at++)
            letters[at] = random_letter(members, random);
        return (Word){letters, length};
    }
    Word word = members_draw(members, shape->shortest, shape->longest, random, letters);
    for (uint32_t edits = source == NEAR_MISS ? 1 + random_below(random, 2) : 0; edits && word.length != NONE;
         edits--)
        word.length = edit(members, letters, word.length, random);
    return word;
}

void examples_draw(Members *members, ExampleShape shape, Random *random, Lexicon *drawn, Requirements *out)
{
    const uint32_t shares[SOURCES] = {shape.members, shape.near_misses, shape.random_words};
    uint8_t letters[ROOM];
    uint32_t wanted = 0;
    shape.longest = MAX(shape.shortest, MIN(shape.longest, members_longest(members)));
    for (Source source = MEMBER; source < SOURCES; source++) {
        wanted += shares[source];
        for (uint32_t useless = 0; wanted && useless < PATIENCE; useless++) {
            Word word = draw_word(members, source, &shape, random, letters);
            if (word.length < shape.shortest || word.length > shape.longest ||
                (shape.excluded && lexicon_find(shape.excluded, word) != NONE) ||
                lexicon_find(drawn, word) != NONE)
                continue;
            Verdict verdict = source == MEMBER ? VERDICT_ACCEPT : members_judge(members, word);
            if (verdict == VERDICT_UNDECIDED || (source == NEAR_MISS && verdict == VERDICT_ACCEPT))
                continue;
            lexicon_add(drawn, word);
            requirements_add(out, (Requirement){(RequirementKind)verdict, word});
            wanted--;
            useless = 0;
        }
    }
}

static bool append(const Requirement *labelled, void *out)
{
    requirements_add(out, *labelled);
    return true;
}

void examples_list(const Members *members, Requirements *out)
{
    members_visit_listed(members, append, out);
}
