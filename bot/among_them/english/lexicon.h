// The words and phrases that the chat reader knows, by class.
#pragma once

#include <string_view>

namespace crewpilot::among_them::english {

struct Respelling {
  std::string_view from, to;
};

// An apostrophe is optional, and is left out here unless the word needs it.
inline constexpr Respelling kRespellings[] = {
    {"im", "i am"},
    {"ive", "i have"},
    {"ill|ima|imma", "i will"},
    {"id", "i would"},
    {"we're", "we are"},
    {"we'll", "we will"},
    {"weve", "we have"},
    {"lets", "let us"},
    {"youre|ur", "you are"},
    {"u", "you"},
    {"hes|shes", "he is"},
    {"theyre", "they are"},
    {"theyve", "they have"},
    {"its|itz", "it is"},
    {"thats", "that is"},
    {"theres", "there is"},
    {"whos", "who is"},
    {"whats|wheres|hows|whys", "what is"},
    {"isnt|aint", "is not"},
    {"wasnt", "was not"},
    {"arent", "are not"},
    {"werent", "were not"},
    {"dont|doesnt", "do not"},
    {"didnt", "did not"},
    {"hasnt|havent|hadnt", "has not"},
    {"cant|cannot|couldnt", "can not"},
    {"wont|shouldnt|mustnt", "will not"},
    {"wouldnt", "would not"},
    {"couldve|mightve", "could have"},
    {"mustve", "must have"},
    {"gotta", "got to"},
    {"gonna", "going to"},
    {"wanna", "want to"},
    {"outta", "out of"},
    {"grey", "gray"},
    {"r", "are"},
    {"w", "with"},
    {"n", "and"},
    {"impostor|imp|impo|imposta|impasta|imposer|inposter|impster", "imposter"},
    {"kiled|killd|kild", "killed"},
    {"suspicous|suspicius|suspicios|suspiscious", "suspicious"},
    {"inocent|innocnet|inno", "innocent"},
    {"impostors|imps", "imposters"},
    {"vents", "vent"},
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
    {"YOU", "you guys|all?"},
    {"OTHER",
     "someone|somebody|everyone|everybody|nobody|people|others|guy|person|purple|cyan|maroon|beige|rose,"
     "tan|coral|violet|magenta|banana|white|black, no one,"
     "light|dark|pale red|blue|green|pink|orange|yellow|brown|gray|purple"},
    {"ANYONE", "anyone|anybody|any1"},

    // What joins and ends clauses.
    {"STOP", "either? .|!"},
    {"QUERY", "QUERY"},
    {"COMMA",
     "so|then|therefore|thus|hence|while|whereas|when|after|since|plus|meanwhile, either? COMMA, or else"},
    {"COLON", ":"},
    {"AND", "and|nor, and then, as well as, along with"},
    {"OR", "or"},
    {"BUT",
     "but|however|though|tho|although|wait|nvm|nevermind, never mind, i mean, scratch that,"
     ".|COMMA actually"},
    {"BECAUSE", "because|cause|cuz|coz|bc|bcs|cos"},
    {"TOO", "too, as well"},
    {"LIKEWISE", "so|as|neither|nor is|are|was|were|did, same with|for, same goes for"},

    // What takes the words after it out of the speaker's own voice. UNLESS takes those before it too.
    {"IF",
     "suppose|supposing|assume|assuming|imagine|hypothetically|either|per, what if, let us say, in case,"
     "according to"},
    {"UNLESS",
     "if|unless|provided|jk|kidding|less, as long as, last|previous|next game, killed who|whom,"
     "not mean|prove|imply"},
    {"WHO", "who"},
    {"ASK", "what|why|where|how|whose|whom|which|y|wdym"},
    {"UNSURE",
     "maybe|mayb|perhaps|possibly|possible|potentially|might|may|could|would|can|whether|wonder|wondering,"
     "whoever|thought|hope|wish|almost|nearly|unsure|unclear|uncertain|between|before|until|least|barely,"
     "rarely|heard|hear|apparently|supposedly|allegedly|reportedly|rumor|rumour|framed|pretend|trusted,"
     "suspected, no|any|enough|zero|without|little real|hard|solid? proof|evidence|idea|clue|read, used to,"
     "instead of, rather than, not necessarily|only|just|yet, not cleared|confirmed, not clear yet, one of,"
     "wrong|false|mistake that|to, did not vote|accuse, no vote, not accusing|blaming, was|been|got told,"
     "word is, word has it"},
    {"SAY",
     "say|says|said|saying|claim|claims|claimed|claiming|wrote|typed|mentioned|insists|insisted|swears,"
     "argues|called|calls|calling|asked|asks|asking|thinks|believes|suspects|trusts|wants|wanted|suggests,"
     "suggested|accuses|blames|blamed|reckons|feels, tell|tells|told|telling me|us|you|everyone?,"
     "trying|tried|tries to"},
    {"SEE", "saw|see|seen|sees|watched|watch|witnessed|spotted|noticed|observed|caught|find, walked in on"},
    {"FOUND", "found|discovered"},
    {"THINK", "think|thinking|guess|guessing|reckon|bet|feel|suggest|propose|recommend, feel like"},
    {"BELIEVE", "believe|buy"},
    {"KNOW", "know|sure|certain|positive|convinced|confident|confirm|prove|remember|swear"},
    {"LIKELY", "probably|prob|probs|prolly|likely|must|presumably|imo|imho"},
    {"SURELY",
     "definitely|def|defo|deffo|obviously|obv|clearly|certainly|surely|100|1000|fs, for sure, 100 percent,"
     "almost certainly|definitely, no|without a? doubt|question, it is clear|obvious, clear that"},
    {"NOT",
     "not|never|neither|nowhere|hardly|doubt|unlikely|impossible, can|could|would not possibly?, far from,"
     "anything but, no way|chance|shot|longer|reason|need to?, not true|like, it is not true|like"},
    {"NO", "no"},

    // Small words.
    {"IS", "is|was|= so?"},
    {"ARE", "are|were|am so?"},
    {"BE",
     "be|been|being|got|get|gets|getting|remains|remain|stayed|stays|stuck|keeps|kept|stand|standing,"
     "stood|sitting|sat|hovering|hanging|waiting|giving, can|could only be,"
     "look|looks|looked|looking|seem|seems|seemed|sounds|appears|act|acts|acted|acting|behaving like|to|"
     "so?, has|have|had|got to be, is|was|are|were|got|been seen|caught|spotted|found, is|are one of,"
     "looks|seems like one of"},
    {"AUX",
     "do|does|did|has|have|had|will|should|shall, is|was the one|person|guy who|that, is|was the one i saw"},
    {"IT", "it, the one"},
    {"THAT", "that|this"},
    {"THATS", "that|which|this is|was|seems|looks"},
    {"BY", "by"},
    {"ON", "on"},
    {"WITH", "with|alongside, walked|came|went with"},
    {"NEAR",
     "near|beside|over|at|around|leaving|fleeing|fled|left|leave, next|close|closest to, on top of,"
     "ran|run|running|walked|walk|walking|came|coming|moving right|straight? away? from|past|over|off,"
     "away from"},
    {"INTO", "into, out of"},
    {"PREP", "in|inside|to|from|of|for|about|against|through|behind|toward|towards|during|outside|like"},
    {"OUT", "out|off"},
    {"FILLER",
     "the|a|an|as|here|two|2|list|likeliest|my|our|your|just|very|strong|really|super|pretty|quite|kinda,"
     "sorta|most|more|rather|bit|little|also|both|all|still|even|ever|already|again|now|always|right,"
     "straight|hella|mad|mega|lowkey|highkey|hard|af|asf|lol|lmao|omg|bro|bruh|dude|guys|yall|yo|hey|ok,"
     "okay|yeah|yes|yep|nah|nope|well|oh|hmm|um|idk|pls|plz|please|tbh|ngl|fr|rn|btw|gg|main|top|prime,"
     "biggest|other|second|last|real|actual|obvious|total, kind|sort of, as hell|heck|fuck, at all,"
     "trust|believe me, to be clear|honest|fair|safe, can not believe,"
     "need|needs|have|has|got|going|want|time|ready|inclined|like to, by far, go ahead and,"
     "not going? to? lie, no cap, for now|me, this round|time, so far, i|we can confirm,"
     "the whole|entire time|round|game, all game|round, urge|ask|want everyone|you|us all? to"},

    // Guilt.
    {"SUS", "sus"},
    {"SHADY",
     "bad|suss|sussy|suspicious|suspiciously|sketchy|sketch|shady|fishy|shifty|dodgy|guilty|evil,"
     "untrustworthy|weird|weirdly|strange|strangely|odd|oddly|responsible, did|do|done it|this, acting off,"
     "so sus|sussy|suspicious, hiding something, suspicious|sus person|player|one, worries|concerns me,"
     "red flag|handed, to blame, has|have|needs|need|got to go, should|must go,"
     "be|get voted|ejected|kicked out|off?"},
    {"IMPOSTER",
     "imposter|imposters|traitor|traitors|culprit|baddie|faker, my|our|top|main|prime|two suspects,"
     "bad guy, one of them, is one of them, pick|choice for imposter,"
     "the one|person|player|guy who|that vented, whoever vented"},
    {"KILLEROF",
     "the one|person|player|guy who|that killed|murdered, whoever killed|murdered,"
     "saw|witnessed|watched the|a kill|murder happen? COMMA|.|and? it"},
    {"KILLER", "killer|killers|murderer|murderers"},
    {"SUSPECT", "suspect"},
    {"PARTNER", "partner|accomplice"},
    {"VOTE",
     "distrust|sussing,"
     "vote|voting|votes|eject|ejecting|kick|kicking|boot|yeet|lynch|hang|accuse|accusing|blame|"
     "blaming out|off|for|on|against?,"
     "everyone|everybody|people|someone please|pls|should? vote|eject|kick out|for?, get rid of, throw out,"
     "vote|money|bet|guess|pick|suspicion|suspicions|eye|eyes is|are|goes|falls|stays|remains on|to|for|"
     "with?, vote|votes to eject|kick, sus|suspicious|suspicion|wary of|on,"
     "point|points|pointing to|at|toward|towards, lean|leaning toward|towards|to|on?, bad feeling about,"
     "that|which only? leaves, you guys|all? should|must|need|have to? vote|eject|kick out|for?,"
     "my vote to, imposter|bad|sus vibes from, suspicion|suspicions|doubts about, lock|locking in,"
     "am going with, will go with, something is|seems|feels? off|wrong|weird about|with"},
    {"SCOLD", "stop|quit lying|faking, stop|quit following|chasing me, nice try"},
    {"VOTED", "voted|accused out|for|against?"},
    {"THROW", "throw|toss|send|want|take"},
    {"LIED",
     "lying|lied|lies|lie|liar|liars|capping|bluffing|contradicted|contradicting|inconsistent,"
     "making it|that|this up, changed|changing his|her|their story, not add|adding up, not make sense,"
     "makes no sense, not hold|holding up"},
    {"KILL", "kill|kills|killing|murder|murdering|stab|stabbing|shoot|slice|knife"},
    {"KILLED",
     "killed|slashed|murdered|stabbed|shot|sliced|knifed|slain|slew|slaughtered|eliminated|offed|shanked|"
     "merked,"
     "ganked|executed|assassinated, took|taken out, did|made|got|do|make|get the|a|that kill"},
    {"VENT", "vent"},
    {"VENTED",
     "vented|venting, in|into|inside the|a vent, out of the|a vent,"
     "use|used|uses|using|enter|entered|entering|exit|exited|exiting|took|leave the|a? vent,"
     "come|came|comes|coming|pop|popped|popping|jump|jumped|jumping|hop|hopped|hopping|climb|climbed|"
     "climbing|crawl|crawled|crawling|go|went|goes|going|emerge|emerged|disappear|disappeared|dive|dove|"
     "escaped|drop|dropped out|in|into|from|down|through of? the|a? vent"},
    {"FAKED",
     "fake|faked|fakes|faking|framing|sabotaged|sabotaging|deflecting, pretended|pretending to,"
     "tried|trying|tries|about to kill|frame, going to kill, will kill,"
     "lurking|camping|standing|sitting|hovering on|near|by|at|around the|a? vent, camping the|a? vent,"
     "not do|doing|done any|a|his|her|their? task|tasks, no solid|good|real|strong|clear? alibi"},
    {"SELFREPORT", "selfed, self report|reported|reporting|reports, not report the|a|it body?"},
    {"FOLLOW", "follow|follows|following|tail|tailing|chase|chasing|stalk|stalking|shadowing|trailing"},
    {"FOLLOWED", "followed|tailed|chased|stalked|shadowed|trailed"},

    // Death.
    {"BODY", "dead? body|bodies|corpse, the|a kill|murder, crime scene"},
    {"DEAD", "dead|died|dies|die|deceased, lying|lies dead, lying on the floor|ground"},
    {"BYIT",
     "near|beside|over|on|by it, over him|her|them, next to it|him|her|them, on top of it,"
     "ran|running|walking away? from it, ran|running away|off"},
    {"ATBODY", "where the body is|was, standing|stood over"},

    // Innocence.
    {"CLEAR",
     "clear|safe|innocent|crew|crewmate|crewmates|crewmember|trustworthy, in the clear, be trusted,"
     "confirmed|verified crew|crewmate|innocent|safe|clear|good, crew mate|member, one of us, is one of us,"
     "on our side|team, one|person i trust, only one|person i trust, off the hook"},
    {"CLEARED", "cleared"},
    {"GOOD",
     "good|fine|clean|legit|cool|alright|honest|confirmed|verified|solid|reliable|credible|consistent,"
     "checks|check out, adds|holds up, is|seems|looks ok|okay"},
    {"ALIBI",
     "scan|scanned|scanning, telling|told|tells the truth, never left my side|sight,"
     "not leave my side|sight, accounted for, by|at my side, above suspicion, killed nobody, killed no one,"
     "did|done nothing wrong|sus|suspicious, ruled out,"
     "solid|good|strong|airtight|perfect|confirmed|verified alibi, an alibi,"
     "did|do|doing the|a|his|her|their? medbay|med|visual scan, did|do|doing a? visual|visuals task?,"
     "finish|finished|finishing|complete|completed|completing a|the|his|her|their? real? task|tasks"},
    {"WORKING", "do|doing|did a|the|his|her|their? task|tasks|wires|asteroids|trash|shields"},
    {"TOGETHER", "together"},
    {"TRUST", "trust"},
    {"VOUCH",
     "clears|clearing|exonerates, vouch|vouching|vouched for?, rule|ruling out, clear on,"
     "stop|quit voting|accusing|blaming|sussing|suspecting for?, nothing sus|suspicious about"},
    {"ALONE", "alone"},
    {"STORY",
     "story|alibi|behavior|behaviour|movement|movements|actions|explanation|account|timing|path|pathing,"
     "silence"},

    // Phrases that only look like the above.
    {"WORD",
     "without|blackout, the|a|that vent, in the vent room, kill cooldown|button|range|timer,"
     "red herring|wire|alert, out of the blue, safe to|bet|side,"
     "good|bad to|at|job|point|call|catch|idea|question, clear to, last seen,"
     "called the|a|an|this? emergency|meeting|button, one of us is, only|last person|guy,"
     "standing|stood over there|by|in|near|at, follow me|us, am with,"
     "agree|agreeing|disagree|disagreeing|arguing|done|fine|ok|okay|angry|mad with, will|should scan,"
     "has|have|needs|need|should|must to? go to|do|with|check|first|scan|back|fix, killed it|time,"
     "killed the lights, imposters|killers victim|target|next, imposter|imposters|killer got"},
};

}  // namespace crewpilot::among_them::english
