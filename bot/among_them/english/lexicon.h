// The words and phrases that the chat reader knows, by class.
#pragma once

#include <string_view>

namespace crewpilot::among_them::english {

struct Respelling {
  std::string_view from, to;
};

// An apostrophe is optional, and is left out here unless the word needs it.
inline constexpr Respelling kRespellings[] = {
    {"im", "i am"}, {"ive", "i have"}, {"ill|ima|imma", "i will"}, {"id", "i would"}, {"we're", "we are"},
    {"we'll", "we will"}, {"weve", "we have"}, {"lets", "let us"}, {"youre|ur", "you are"}, {"u", "you"},
    {"hes|shes", "he is"}, {"theyre", "they are"}, {"theyve", "they have"}, {"its|itz", "it is"},
    {"thats", "that is"}, {"theres", "there is"}, {"whos", "who is"}, {"whats|wheres|hows|whys", "what is"},
    {"isnt|aint", "is not"}, {"wasnt", "was not"}, {"arent", "are not"}, {"werent", "were not"},
    {"dont|doesnt", "do not"}, {"didnt", "did not"}, {"hasnt|havent|hadnt", "has not"},
    {"cant|cannot|couldnt", "can not"}, {"wont|shouldnt|mustnt", "will not"}, {"wouldnt", "would not"},
    {"couldve|mightve", "could have"}, {"mustve", "must have"}, {"gotta", "got to"}, {"gonna", "going to"},
    {"wanna", "want to"}, {"outta", "out of"}, {"grey", "gray"}, {"r", "are"}, {"w", "with"}, {"n", "and"},
    {"impostor|imp|impo|imposta|impasta", "imposter"}, {"impostors|imps", "imposters"}, {"vents", "vent"},
};

struct WordClass {
  std::string_view tag;
  std::string_view phrases;  // Patterns, with commas between them.
};

// The longest phrase wins, and then the earliest. A player's name is a NAME, or an OWNER as in "red's body".
// Any other word is a WORD, except that one in -ly is FILLER.
inline constexpr WordClass kLexicon[] = {
    // People.
    {"I", "i|we, i|we would|can, let us"},
    {"ME", "me|us|myself"},
    {"THEY", "he|she|they"},
    {"THEM", "him|her|them|em"},
    {"THEIR", "his|their"},
    {"YOU", "you"},
    {"OTHER",
     "someone|somebody|everyone|everybody|nobody|people|others|guy|person, no one,"
     "purple|cyan|maroon|beige|rose|tan|coral|violet|magenta|banana|white|black,"
     "light|dark|pale red|blue|green|pink|orange|yellow|brown|gray|purple"},
    {"ANYONE", "anyone|anybody|any1"},

    // What joins and ends clauses.
    {"STOP", ".|!"},
    {"QUERY", "QUERY"},
    {"COMMA", "COMMA, so|then|therefore|thus|hence|while|whereas|when|after|since|plus|meanwhile, or else"},
    {"COLON", ":"},
    {"AND", "and|nor, and then, as well as, along with"},
    {"OR", "or"},
    {"BUT", "but|however|though|tho|although|wait|nvm|nevermind, never mind, i mean, scratch that, .|COMMA actually"},
    {"BECAUSE", "because|cause|cuz|coz|bc|bcs|cos"},
    {"TOO", "too, as well"},
    {"LIKEWISE", "so is|are|was|were|did, same with|for, same goes for"},

    // What takes the words after it out of the speaker's own voice. UNLESS takes those before it too.
    {"IF", "suppose|supposing|assume|assuming|imagine|hypothetically|either, what if, let us say, in case,"
           "according to"},
    {"UNLESS", "if|unless|provided, as long as, last|previous|next game, jk|kidding"},
    {"WHO", "who"},
    {"ASK", "what|why|where|how|whose|whom|which|y|wdym"},
    {"UNSURE",
     "maybe|mayb|perhaps|possibly|possible|potentially|might|may|could|would|can|whether|wonder|wondering,"
     "whoever|thought|hope|wish|almost|nearly|unsure|unclear|uncertain|between|before|until|less|least,"
     "heard|hear|apparently|supposedly|allegedly|reportedly|rumor|rumour|framed|pretend|trusted|suspected,"
     "no|any|enough|zero|without|little real|hard|solid? proof|evidence|idea|clue|read, used to,"
     "instead of, rather than, not necessarily|only|just|yet, not cleared|confirmed, not clear yet, one of,"
     "wrong|false|mistake that|to"},
    {"SAY",
     "say|says|said|saying|claim|claims|claimed|claiming|wrote|typed|mentioned|insists|insisted|swears|argues,"
     "tell|tells|told|telling me|us|you|everyone?, called|calls|calling, asked|asks|asking,"
     "thinks|believes|suspects|trusts|wants|wanted|suggests|suggested|accuses|blames|blamed|reckons|feels,"
     "trying|tried|tries to"},
    {"SEE", "saw|see|seen|sees|watched|watch|witnessed|spotted|noticed|observed|caught|find, walked in on"},
    {"FOUND", "found|discovered"},
    {"THINK", "think|thinking|guess|guessing|reckon|bet|feel|suggest|propose|recommend, feel like"},
    {"BELIEVE", "believe|buy"},
    {"KNOW", "know|sure|certain|positive|convinced|confident|confirm|prove|remember|swear"},
    {"LIKELY", "probably|prob|probs|prolly|likely|must|presumably|imo|imho"},
    {"SURELY",
     "definitely|def|defo|deffo|obviously|obv|clearly|certainly|surely|100|1000|fs, for sure, 100 percent,"
     "no|without a? doubt|question, it is clear|obvious, clear that"},
    {"NOT",
     "not|never|neither|nowhere|hardly|stop|quit|doubt|unlikely|impossible, can|could|would not,"
     "no way|chance|shot|longer|reason|need to?, not true|like, it is not true, i|we can|could|would not not"},

    // Small words.
    {"IS", "is|was|="},
    {"ARE", "are|were|am"},
    {"BE",
     "be|been|being|got|get|gets|getting|remains|remain|stayed|stays|stuck|keeps|kept|as,"
     "look|looks|looked|looking|seem|seems|seemed|sounds|appears|act|acts|acted|acting|behaving like|to?,"
     "stand|standing|stood|sitting|sat|hovering|hanging|waiting, has|have|had|got to be,"
     "is|was|are|were|got|been seen|caught|spotted|found, is|are one of, looks|seems like one of"},
    {"AUX", "do|does|did|has|have|had|will|should|shall, is|was the one|person|guy who|that"},
    {"IT", "it"},
    {"THAT", "that|this"},
    {"THATS", "that|which|this is|was|seems|looks"},
    {"BY", "by"},
    {"ON", "on"},
    {"WITH", "with|alongside"},
    {"NEAR",
     "near|beside|over|at|around|leaving|fleeing|fled|left|leave, next|close|closest to, on top of,"
     "ran|run|running|walked|walk|walking|came|coming|moving away? from|past|over|off, away from"},
    {"PREP", "in|into|inside|to|from|of|for|about|against|through|behind|toward|towards|during|outside|like"},
    {"OUT", "out|off"},
    {"FILLER",
     "the|a|an|my|our|your|just|very|so|too|really|super|pretty|quite|kinda|sorta|most|more|rather|bit|little,"
     "also|both|all|still|even|ever|already|again|now|always|right|straight|hella|mad|mega|lowkey|highkey|hard,"
     "af|asf|lol|lmao|omg|bro|bruh|dude|guys|yall|yo|hey|ok|okay|yeah|yes|yep|no|nah|nope|well|oh|hmm|um|idk,"
     "pls|plz|please|tbh|ngl|fr|rn|btw|gg|main|top|prime|biggest|other|second|last|real|actual|obvious|total,"
     "kind|sort of, as hell|heck|fuck, at all, trust|believe me, to be clear|honest|fair|safe, can not believe,"
     "need|needs|have|has|got|going|want|time|ready|inclined|like to, you guys|all? should|must|need|have to?,"
     "not going? to? lie, no cap, for now|me, this round|time, so far, i|we can confirm, the whole|entire time|round|game,"
     "all game|round, you guys"},

    // Guilt.
    {"SUS", "sus"},
    {"SHADY",
     "suss|sussy|suspicious|suspiciously|sketchy|sketch|shady|fishy|shifty|dodgy|guilty|evil|untrustworthy,"
     "weird|weirdly|strange|strangely|odd|oddly, did|do|done it, red flag|handed, to blame,"
     "has|have|needs|need|got to go, should|must go, be|get voted|ejected|kicked out|off?"},
    {"IMPOSTER", "imposter|imposters|traitor|traitors|culprit|suspects|baddie, the|our|my one, bad guy"},
    {"KILLER", "killer|killers|murderer|murderers"},
    {"SUSPECT", "suspect"},
    {"VOTE",
     "vote|voting|votes|eject|ejecting|kick|kicking|boot|yeet|lynch|hang|accuse|accusing|blame out|off|for|on|against?,"
     "everyone|everybody|people|someone please|pls|should? vote|eject|kick out|for?, get rid of, throw out,"
     "vote|money|bet|guess|pick|suspicion|suspicions|eye|eyes is|are|goes|falls|stays|remains on|to|for|with?,"
     "vote|votes to eject|kick, sus|suspicious|suspicion|wary of|on, point|points|pointing to|at|toward|towards,"
     "lean|leaning toward|towards|to|on?, stop|quit lying, nice try, distrust|sussing, bad feeling about,"
     "that|which leaves"},
    {"VOTED", "voted|accused out|for|against?"},
    {"THROW", "throw|toss|send|want|take"},
    {"LIED",
     "lying|lied|lies|lie|liar|liars|capping|bluffing, contradicted|contradicting, making it|that|this up,"
     "changed|changing his|her|their story, not add|adding up, not make sense, makes no sense,"
     "not hold|holding up, inconsistent"},
    {"KILL", "kill|kills|killing|murder|murdering|stab|stabbing|shoot|slice|knife"},
    {"KILLED",
     "killed|murdered|stabbed|shot|sliced|knifed|slain|slew|slaughtered|eliminated|offed|shanked|merked,"
     "took|taken out, did|made|got|do|make|get the|a|that kill"},
    {"VENT", "vent"},
    {"VENTED",
     "vented|venting, use|used|uses|using|enter|entered|entering|exit|exited|exiting|took|leave the|a? vent,"
     "come|came|comes|coming|pop|popped|popping|jump|jumped|jumping|hop|hopped|hopping|climb|climbed|climbing|"
     "crawl|crawled|crawling|go|went|goes|going|emerge|emerged|disappear|disappeared|dive|dove|escaped|drop|dropped"
     " out|in|into|from|down|through of? the|a? vent"},
    {"FAKED",
     "fake|faked|fakes|faking, pretended|pretending to, tried|trying|tries|about to kill|frame, framing,"
     "lurking|camping|standing|sitting|hovering on|near|by|at|around the|a? vent, sabotaged|sabotaging,"
     "not do|doing|done any|a|his|her|their? task|tasks, deflecting"},
    {"SELFREPORT", "self report|reported|reporting|reports, selfed, not report the|a|it body?"},
    {"FOLLOW", "follow|follows|following|tail|tailing|chase|chasing|stalk|stalking|shadowing|trailing"},
    {"FOLLOWED", "followed|tailed|chased|stalked|shadowed|trailed"},

    // Death.
    {"BODY", "dead? body|bodies|corpse, the|a kill|murder, crime scene"},
    {"DEAD", "dead|died|dies|die|deceased, lying dead, lying on the floor|ground"},
    {"BYIT", "near|beside|over|on|by it, next to it, on top of it, ran|running|walking away? from it"},
    {"ATBODY", "where the body is|was"},

    // Innocence.
    {"CLEAR", "clear|safe|innocent|inno|crew|crewmate|crewmates|crewmember|trustworthy, in the clear, be trusted,"
              "confirmed|verified crew|crewmate|innocent|safe|clear|good, crew mate|member, ruled out,"
              "one of us, on our side|team, off the hook"},
    {"CLEARED", "cleared"},
    {"GOOD", "good|fine|clean|legit|cool|alright|honest|confirmed|verified|solid|reliable|credible|consistent,"
             "checks|check out, adds|holds up"},
    {"ALIBI",
     "telling|told|tells the truth, never left my side|sight, not leave my side|sight, accounted for,"
     "solid|good|strong|airtight|perfect|confirmed|verified alibi, an alibi, scan|scanned|scanning,"
     "did|do|doing the|a|his|her|their? medbay|med|visual scan, did|do|doing a? visual|visuals task?,"
     "finish|finished|finishing|complete|completed|completing a|the|his|her|their? real? task|tasks"},
    {"WORKING", "do|doing|did a|the|his|her|their? task|tasks|wires|asteroids|trash|shields"},
    {"TOGETHER", "together"},
    {"TRUST", "trust"},
    {"VOUCH", "vouch|vouching|vouched for?, rule|ruling out, clears|clearing|exonerates, clear on"},
    {"ALONE", "alone"},
    {"STORY",
     "story|alibi|behavior|behaviour|movement|movements|actions|explanation|account|timing|path|pathing|silence"},

    // Phrases that only look like the above.
    {"WORD", "the|a|that vent, kill cooldown|button|range|timer, red herring|wire|alert, out of the blue,"
             "safe to|bet|side, good to|at|job|point|call|catch|idea|question, clear to, last seen,"
             "called the|a|an|this? emergency|meeting|button, one of us is"},
};

}  // namespace crewpilot::among_them::english
