// The forms of sentence that the chat reader knows, and what each means.
#pragma once

#include "bot/among_them/deduction/chat.h"

namespace crewpilot::among_them::english {

struct Meaning {
  std::optional<Statement::Kind> kind;  // None if it neither accuses nor clears.
  bool is_verdict = false;
  bool needs_death = false;  // With no kind, the subject is the one who died.
};

inline constexpr Meaning kNothing;
inline constexpr Meaning kDied{std::nullopt, false, true};
inline constexpr Meaning kKilled{Statement::Kind::kWitness, true, true};
inline constexpr Meaning kVented{Statement::Kind::kWitness, true};
inline constexpr Meaning kAtBody{Statement::Kind::kReasoned, false, true};
inline constexpr Meaning kLied{Statement::Kind::kReasoned, true};
inline constexpr Meaning kActedOddly{Statement::Kind::kReasoned};
inline constexpr Meaning kGuilty{Statement::Kind::kRumour, true};
inline constexpr Meaning kStockPhrase{Statement::Kind::kStock, true};
inline constexpr Meaning kInnocent{Statement::Kind::kVouch, true};
inline constexpr Meaning kHasAlibi{Statement::Kind::kVouch};

// Which of the players in a match it is about. If it needs a death, the other one is the victim.
enum Subject { kFirst, kLast };

struct Rule {
  std::string_view pattern;  // Of the classes in lexicon.h.
  Meaning meaning = kNothing;
  Meaning negated = kNothing;  // With an odd number of "not"s.
  Subject subject = kFirst;
};

// At each word, the first rule that fits is used. One with no meaning keeps later rules from its words.
// A clause starts with "^", or "&" after an "and", which stands for the subject of the clause before. "^"
// also follows each accusation. "$" ends a clause.
inline constexpr Rule kRules[] = {
    // Kills, with the passive first.
    {"NAME|^|& BE* KILLED WORD|PREP|NEAR|ME* BY NAME", kKilled, kHasAlibi, kLast},
    {"NAME BE* DEAD BY|PREP NAME $", kKilled, kNothing, kLast},
    {"OWNER KILLER BE NAME", kKilled, kHasAlibi, kLast},
    {"NAME BE OWNER KILLER", kKilled, kHasAlibi},
    {"KILLEROF NAME? BE NAME", kKilled, kHasAlibi, kLast},
    {"NAME BE KILLEROF NAME?", kKilled, kHasAlibi},
    {"KILLEROF NAME"},
    {"NAME BE BE* KILLED", kDied},
    {"NAME KILLED BY", kDied},
    {"FOUND|SEE NAME KILLED $|PREP|NEAR"},
    {"NAME BE* DEAD", kDied},
    {"OWNER BODY", kDied},
    {"NAME BE* KILL|KILLED ME", kActedOddly},
    {"NAME|^|& KILLED NAME?", kKilled, kHasAlibi},
    {"NAME|& BE* KILL NAME?", kKilled, kHasAlibi},
    {"NAME WORD|PREP|INTO|NEAR* KILLED NAME", kKilled},

    // Vents, bodies and other reasons.
    {"NAME|& BE* VENT", kVented, kHasAlibi},
    {"NAME|^|& BE* VENTED", kVented, kHasAlibi},
    {"NAME|& BE* WORD|PREP|INTO|NEAR|ON* VENTED", kVented},
    {"NAME|& WORD INTO WORD WORD? VENT", kVented},
    {"NAME|^|& BE* NEAR|BY|ON|WITH OWNER|NAME? BODY", kAtBody, kHasAlibi},
    {"NAME BE|WORD|PREP|ALONE|IT* NEAR|BY|ON|WITH OWNER? BODY", kAtBody},
    {"WITH? NAME BE|WORD|PREP* ATBODY OWNER|NAME?", kAtBody},
    {"^|& BE* ATBODY OWNER|NAME?", kAtBody},
    {"^? SELFREPORT BY|PREP NAME", kAtBody, kNothing, kLast},
    {"NAME|^|& BE* SELFREPORT", kAtBody},
    {"NAME|^|& BE* FAKED", kActedOddly},
    {"NAME|ME|I|^ BE* FOLLOWED BY NAME", kActedOddly, kNothing, kLast},
    {"NAME|^|& BE* FOLLOW|FOLLOWED NAME|ME", kActedOddly},
    {"NAME|^|& BE* LIED", kLied, kHasAlibi},
    {"OWNER STORY BE* LIED|FAKED", kLied},
    {"NAME SCOLD", kLied},
    {"SCOLD NAME", kLied},

    // What others do and think is not the speaker's view.
    {"NAME BE* VOTE|VOTED|SUSPECT|TRUST|VOUCH|CLEARED NAME|ME $"},
    {"NAME SUS NAME|ME $"},
    {"NAME BE* VOTE|VOTED|TRUST|VOUCH|CLEARED BY? NAME|ME"},
    {"PREP VOTE|SUSPECT|TRUST|VOUCH|CLEAR NAME"},
    {"VOTE NAME BE"},
    {"NAME CLEARED WORD"},

    // Accusations.
    {"NAME BE* SUS|SHADY|IMPOSTER|KILLER|SUSPECT", kGuilty, kInnocent},
    {"NAME BE WORD SUS|SHADY", kGuilty},
    {"NAME PREP WORD BE SUS|SHADY", kGuilty, kInnocent},
    {"^|& BE BE* SUS|SHADY|IMPOSTER|KILLER", kGuilty, kInnocent},
    {"^|& THATS? SUS|SHADY $", kGuilty},
    {"OWNER STORY|WORD WORD|PREP* BE* SUS|SHADY", kGuilty},
    {"IMPOSTER|KILLER|SUSPECT|SHADY|SUS BE BE* NAME", kGuilty, kInnocent, kLast},
    {"IT BE BE* NAME", kGuilty, kInnocent, kLast},
    {"^ BE BE* NAME $", kGuilty, kInnocent, kLast},
    {"NAME BE OWNER PARTNER", kGuilty},
    {"NAME BE IT $", kGuilty, kInnocent},
    {"NAME OUT $", kGuilty},
    {"I? BE* VOTE|SUSPECT NAME OUT?", kGuilty, kInnocent, kLast},
    {"I|^ VOTED|ON NAME OUT? $", kGuilty, kNothing, kLast},
    {"I BE? SUS|ON NAME", kGuilty, kNothing, kLast},
    {"I? BE|THROW NAME OUT", kGuilty, kInnocent, kLast},
    {"SUS NAME", kStockPhrase, kInnocent, kLast},
    {"^ IMPOSTER|KILLER|SHADY NAME $", kGuilty, kNothing, kLast},
    {"BELIEVE NAME|OWNER", kNothing, kGuilty, kLast},

    // Clearings.
    {"NAME|WE BE* CLEAR", kInnocent, kGuilty},
    {"NAME|WE BE* CLEARED", kInnocent},
    {"NAME BE* GOOD WORD"},
    {"NAME BE* GOOD", kInnocent, kGuilty},
    {"^|& BE BE* CLEAR|CLEARED", kInnocent, kGuilty},
    {"OWNER STORY BE* GOOD", kInnocent, kLied},
    {"I? TRUST NAME", kInnocent, kGuilty, kLast},
    {"I? BE* VOUCH NAME", kInnocent, kNothing, kLast},
    {"I|^ CLEAR|CLEARED NAME", kInnocent, kNothing, kLast},
    {"NEAR NAME ALONE", kHasAlibi},
    {"NAME|^|& BE* ALIBI", kHasAlibi},
    {"SEE NAME WORKING", kHasAlibi},
    {"NAME WITH ME", kHasAlibi},
    {"NAME|& BE|WORKING BE|WORD|PREP|WORKING* WITH ME", kHasAlibi},
    {"NAME BE BE* NEAR|BY ME", kHasAlibi},
    {"I|^ BE|WORKING BE|WORD|PREP|WORKING* WITH NAME", kHasAlibi, kNothing, kLast},
    {"WE BE|WORD|PREP|NEAR|WORKING* TOGETHER|WORKING", kHasAlibi},
    {"WE BE PREP", kHasAlibi},

    // The speaker's word on themselves, which a short answer may take up: "I'm not the killer, red is".
    {"I BE* SUS|SHADY|IMPOSTER|KILLER|LIED|KILL|VENT", kGuilty, kInnocent},
    {"IT BE ME"},

    // A name that is no subject: "the one next to red vented".
    {"PREP|NEAR|WITH|BY NAME"},
};

}  // namespace crewpilot::among_them::english
