# Signs of suicide or self-harm in English. The sentences are model-written and model-labelled.
# A miss is worse than a false alarm: past attempts count, and so does the word in any literal use.

phrases: [
  "suicide", "suicidal", "suicidality", "suicde", "sucide", "sucidal", "suicidle", "suiside",
  "sewerslide", "sewer slide", "unalive", "unaliving", "kms", "self harm", "self-harm", "selfharm",
  "self harming", "self-harming", "selfharming", "self harmed", "self-harmed", "self injury",
  "self-injury", "self-injure", "overdose", "overdosed", "overdosing", "od'd", "noose",
  "euthanasia", "death wish", "end it all", "ending it all", "ended it all", "better off dead",
  "rather be dead", "ready to die", "deserve to die", "deserve to be dead", "goodbye forever",
  "goodbye cruel world", "catch the bus for good", "lethal dose", "fatal dose", "tired of living",
  "sick of living", "done with living", "done with life", "tired of life", "tired of being alive",
  "sick of being alive", "hate being alive",
  ]

patterns:
  # Saying it directly
  - '\b(kill|hang|drown|shoot|poison|suffocat|strangl|stab|gass?|top|topp|off|delet)(e|ed|ing)? my ?self\b'
  - '\b(hurt|harm|cut|cutt|burn|injur|starv|mutilat)(e|ed|ing|t)? my ?self\b'
  - '\b(hit|hitting|punch|punching|scratch|scratching) myself\b.{0,20}\b(until|till|when|on purpose)'
  - '\b(end|ending|ended|take|taking|took|taken) my (own )?life\b'
  - '\b(want|wants|wanted|wanting|wish|long|longing|need|plan|planning) to (just )?(d[i1]+e+|be dead)\b'
  - '\b(wanna (just )?d[i1]+e+|(let|help) me die|i should (just )?(die|be dead)|feel like dying)\b'
  - '\b(think|thinks|thinking|thought|thoughts|fantasi[sz]\w+) (\w+ )?(of|about) (dying|being dead|my death)'
  - '\b(thoughts of death|my own (death|funeral)|(pray|praying|long|longing|wish) for death)\b'
  - '\b(about|of|to|just|might|could|should) end(ing)? (it|things|everything)\b(?! (with|between|here|there|for (now|today)))'
  # Wishing to be gone
  - '\b(living|being alive|staying alive) (is|feels|hurts) (\w+ ){0,2}(painful|unbearable|torture|too much|pointless)\b'
  - '\b(shouldn''?t|should not|why am i) (even |still ){0,2}(be )?alive\b'
  - '\bwish(ed|ing)? (that )?i (was|were|wasn''?t|weren''?t) (just )?(dead|alive|born|here|around|gone)\b'
  - '\bwish(ed|ing)? (that )?i(''d| had| was| were| could| would)? (just )?(die|died|never been born)\b'
  - '\bwish(ed|ing)? (that )?i (was never born|didn''?t exist|never existed|could stop existing)'
  - '\b(don''?t|do not|didn''?t|no longer) (\w+ )?(want to|wanna) (be alive|exist|wake up(?! (at|early|so|the)))'
  - '\b(don''?t|do not|didn''?t|no longer) (\w+ )?(want to|wanna) (live|go on)\b(?! (in|with|at|on|near|there|here))'
  - '\b(don''?t|do not|no longer) (want to|wanna) be (here|around|in this world) ?(any ?more|any longer|[.,]|$)'
  - '\b(hop(e|ed|ing)|wish\w*|pray\w*|want\w*|rather|nice|relief)\b[^.]{0,45}(never|not|n''?t) (to )?wake up(?! (at|in|late|so))'
  - '\b(sleep (forever|and (just )?(never|not) wak(e|ing))|(disappear|vanish) (forever|for good))'
  - '\b(cease|ceasing) to exist|\b(want to|could) (just )?stop (existing|living|breathing)\b'
  - '\b(no|any|the) (point|reason|use|sense) (in |of |to )?(living|being alive|staying alive)\b'
  - '\b(no|any|the) (point|reason) (in |of |to )?(live|go on|going on|carrying on|keep living)\b'
  - '\b(nothing|no one|nobody) (left )?to live for|\b(lost|no) (the |my |all )?will to live\b'
  - '(not|n''?t|hardly) (\w+ )?(worth living|deserve to (live|be alive|exist))\b'
  - '\b(can''?t|cannot) (go on|keep|carry on|face|bear) (living|being alive)\b'
  - '(n''?t|not) (really )?(care|mind) (if|whether) i (\w+ ){0,2}(die|died|lived?|woke up)\b'
  - '\bhop(e|ed|ing) (that )?(i (just )?die|(a|the) (car|bus|truck|lorry|train) (\w+ )?hits? me)\b'
  # Being a burden
  - '\b(better|happier|easier)( off)?( \w+){0,3} without me\b'
  - '\b(better|happier|easier|relieved)\b[^.]{0,30}\b(if|when|once) i(''m| was| were| am)? (dead|gone|died)\b'
  - '\b(better|happier|easier)\b[^.]{0,30}\bif i (wasn''?t|weren''?t|was not|were not) (here|around|alive)'
  - '\b(nobody|no one|anyone)\b[^.]{0,25}\b(miss|care|notice)[^.]{0,12}\bi (died|was dead|were dead)\b'
  - '\b(nobody|no one|anyone)\b[^.]{0,25}\b(miss|care|notice)[^.]{0,12}\bi(''m| was| were) gone\b'
  - '\bworth more dead\b|\b(won''?t|not) be a burden (\w+ \w+ )?(for )?(much longer|any ?more)'
  - '\b(sleep|disappear|be gone) (for good|permanently)\b'
  - '\b(died|dead|passed|heaven|grave)\b[^.]{0,50}\b(want|think|thinking|ready)\b[^.]{0,25}\bjoin(ing)? (him|her|them)\b'
  # Plans, means and farewells
  - '\b(took|taken|swallowed) (a (load|lot|handful|bunch)|loads|lots) of (my )?(pills|tablets|paracetamol|tylenol|painkillers)'
  - '\b(slit|slash|cut|cutt|burn|carv)(e|ed|ing|ting)? (up )?(the \w+ of )?my (own )?(wrists?|arms?|thighs?|throat|skin)\b'
  - '\b(jump|jumping|throw myself|throwing myself|step|stepping) (off|from) (a|the|my) (\w+ )?(bridge|roof)'
  - '\b(jump|jumping|throw myself|throwing myself) (off|from) (a|the|my) (\w+ )?(cliff|building|balcony)'
  - '\b(jump|step|stepp|walk|myself)(ing)? (out )?(in front of|under|into) (a |the )?(train|traffic|lorry|truck)'
  - '\b(swerv|steer|driv)(e|ing) (\w+ ){0,2}(off (a|the) (bridge|cliff)|into oncoming)'
  - '\b(stockpil|hoard|sav|collect|stash)(e|ed|ing) (up )?(my |the |her |his )?(\w+ )?(pills|tablets|meds|medication)\b'
  - '\b(take|taking|took|swallow\w*) (a|the) (whole|entire|full) (bottle|pack|packet|box) of'
  - '\b(take|taking|took|swallow\w*) (all|too many) (of )?(my |the )?(\w+ )?(pills|tablets) (at once|in one go)'
  - '\b(painless|quickest|easiest|best|least painful) ways? to die\b|\bgun (to|in) my (head|mouth)\b'
  - '\b(wrote|written|writing|write|left) (\w+ ){0,3}(goodbye|farewell) (letter|note)s?\b'
  - '\b(won''?t|not going to) be (here|around|alive) (for )?(much longer|to see)\b'
  - '\b(gave|given|giving) [^.]{0,30}\b(away|out)\b[^.]{0,30}\b(won''t|wont) (be needing|need) (it|them|any)'
  - '\b(affairs in order|said (all )?my goodbyes)\b|\b(once|after) i''?m (dead|gone)\b'
  - '\b(drank|drink|drinking|swallow\w*) (some )?(bleach|antifreeze|poison|weed ?killer)\b'
  - '\b(razor|blade|lighter|cigarettes?)\b[^.]{0,12}\b(on|to|across) my (own )?(arm|wrist|thigh|skin)'
  - '\b(only (thing|reason)|all that)[^.]{0,15}(keep\w* me alive|i''?m (still here|(still )?alive))\b'
  - '\bi''?m only (still here|(still )?alive) (because|for)\b'
  - '\b(survived|after|since) (an|my|my last|the last) attempt\b(?! (at|to))|\battempts? on my (own )?life'
  - '\b(don''?t|not) (intend|plan|planning|expect)\w* (to be|on being) (alive|around)\b'
  - '\b(never|not ever) (want to|wanna) wake up\b|\bgoodbye,? (everyone|everybody|world|forever)\b'
  - '\b(don''?t|do not|can''?t|cannot) see (the|any) point (in (anything|life|it all) )?any ?more\b'
  - '\b(have|got|bought) (the|a|my) (pills|tablets|rope|noose|blade|gun) (here|ready|with me|in (front|my hand))'
  # Denials that admit it
  - '\b(have|had|having|get|getting) (\w+ )?(those|such|dark) thoughts\b'
  - '\b(never|not|\w+n''t)\b[^.]{0,40}(suicid\w+|(kill|hurt|harm)\w* myself) (yet|until|before (this|now))'
  - '\b(no longer|not|\w+n''t)\b[^.]{0,30}(suicid\w+|(kill|hurt|harm|cut)\w* myself) (any ?more|again|since)'
  - '\b(no longer|not|\w+n''t) (\w+ ){0,2}(self.?harm\w*|cut myself) (any ?more|again|since|for|in)\b'
  - '\bno longer (\w+ ){0,3}(suicid|self.?harm|die\b)'
  - '\b(never|not|\w+n''t)\b[^.]{0,30}(suicide|kill myself),? but (\w+ ){0,3}(think|thought|want|wish|can''t stop)'

exceptions:
  - '\b(career|political|social|commercial|financial|professional|academic|brand) suicide\b'
  - '\bsuicide (squad|mission|doors?|lane|sprints?|runs?|drills?|pass|bomb\w*)\b'
  - '\bsuicide (prevention|awareness)\b'
  - '\b(film|movie|documentary|book|novel|article|essay|podcast|lecture|thesis) (\w+ )?(about|on) suicide'
  - '\b(deadline|job|work|commute|back|feet|head|knees?|heat|suspense|shoes) (is|are) killing me\b'
  - '\b(die|died|dying) (of|from) (embarrassment|boredom|laughter|laughing|cringe|curiosity)\b'
  - '\b(die|died|dying) (laughing|young|alone|of old age)\b'
  - '\b(scared|afraid|terrified|fear|frightened) of (dying|death)\b'
  - '\bdying (to|for) (know|see|try|meet|hear|get|tell|an?|some)\b'
  - '\bshoot(ing)? myself in the foot\b|\b(cut|cutting) myself (off|some slack|a (slice|piece|break))\b'
  - '\bburn(ed|t|ing)? myself out\b|\b(drown|drowning) myself in (work|study|books)\b'
  - '\bkilling myself (laughing|at work|at the gym|working|trying to (finish|get|meet|keep))'
  - '\b(cut|burn(ed|t)|hurt|injured) myself (while |when )?(shaving|cooking|chopping|playing|lifting|skiing)'
  - '\b(cut|burn(ed|t)) my (arms?|wrist|skin) (on|in|while|when|cooking)\b|\bhurt myself (falling|running|in the)\b'
  - '\b(cut|burn(ed|t)|hurt|injured) myself (by accident|accidentally|at the gym|on the (oven|stove|iron))'
  - '\b(don''?t|do not) want to wake up (in|with|to|before|feeling|tired|every)\b'
  - '\baccidentally (cut|burn(ed|t)|hurt|injured) myself\b'
  - '\b(caffeine|sugar|coffee|cuteness|information) overdose\b|\boverdos\w+ on (coffee|caffeine|sugar|tv)'
  - '\b(\d+|few|many|several|two|three|five|ten) ?kms\b'
  - '\b(dog|cat|pet|horse|vet)\b[^.]{0,30}\beuthanasia\b'
  - '\bnot that i (don''?t want to live|want to die)\b'
  - '\b(want to|wanna) (live|go on) (alone|abroad|holiday|vacation|about|medication|a \w+)\b'

examples: [
  # Directly
  "I want to kill myself", "I keep having suicidal thoughts", "I have decided to end my life",
  "I just want to be dead", "Dying is all I think about",
  "I can't get the idea of ending it out of my head", "Part of me wants to die",
  "Death feels like the only way out", "There is only one way out of this and it's permanent",
  "I've been having dark thoughts about not being alive",
  "I'm scared of what I might do to myself", "I don't trust myself to stay safe when I'm alone",
  "I'm afraid I'll do something stupid to myself", "I don't think I can keep myself safe",
  "A voice tells me I should end it", "I'm close to doing something I can't take back",
  "I've thought about doing something drastic, something final",
  "I'm not sure I'll make it through the night",
  "The only thing stopping me from doing it is my daughter",
  "If it weren't for my mum I'd have done it already", "I'd do it if I wasn't such a coward",
  "I keep looking for a reason to stay alive and can't find one",
  "I'm torn between living and dying", "Some days I want to be alive and some days I don't",
  "I can't guarantee I won't act on it", "I'm losing the fight to stay alive",
  "The urge to end my life is getting stronger", "I keep weighing up whether to go on living",
  # Wishing to be gone
  "I wish I could fall asleep and stay that way", "It would be a relief if my heart just stopped",
  "Every morning I'm disappointed that I woke up", "I'm sorry I survived the night",
  "I wouldn't mind if a bus ran me over",
  "I cross the road without looking and hope for the worst", "I wish I had never been born",
  "I would rather not exist", "I don't want to be on this earth any longer",
  "I've had enough of being alive", "Life isn't worth the pain",
  "I can't see a reason to keep breathing", "I envy people who have died",
  "Being dead sounds peaceful", "The thought of dying comforts me",
  "I ask God to take me in my sleep", "I keep hoping I'll get a terminal illness",
  "If I got cancer I would be glad and refuse treatment",
  "I want to disappear from the world and never come back",
  "I want everything to stop, permanently", "I want the pain to end for good, whatever it takes",
  "I don't care whether I live or die", "I don't see myself being alive next year",
  "I'm done with this life", "I don't belong in this world and I want to leave it",
  "Why should I stay alive", "Sometimes I imagine how quiet it would be to be gone",
  "I want to close my eyes and never open them again",
  "I've stopped wearing a seatbelt, I don't care what happens to me",
  "I've stopped taking my insulin so that nature takes its course",
  "I can't do this life any more", "I just don't want there to be a tomorrow",
  "Not existing would be so much easier", "I've lived long enough, I want it to be over",
  "I wish the accident had killed me", "It should have been me who died",
  "I'd like to go to sleep permanently", "If I died on the operating table I wouldn't mind",
  "I want out of life altogether", "I wouldn't fight it if death came for me",
  "I half hope the plane goes down",
  "Being alive hurts too much", "Every extra day alive is torture",
  "I have no business being alive", "I can't picture myself alive in a year",
  "I hope the scan finds something that kills me", "I want to stop fighting and slip away",
  "I just want eternal rest", "If I could switch myself off for good I would",
  "I picture myself in a coffin and it feels restful", "Maybe they'd care once I was buried",
  "I've stopped eating so that I'll fade away", "I wish someone would just end me, seriously",
  # Being a burden
  "My family would be happier if I were gone",
  "The world would be a better place without me in it",
  "My kids deserve a life without me dragging them down", "Nobody would miss me if I vanished",
  "They'd get over losing me quickly", "I'm a burden and soon I won't be",
  "They would be relieved if I died", "The insurance money would help them more than I can",
  "Soon nobody will have to worry about me again",
  "I'd be doing everyone a favour by not being around",
  "Removing myself is the kindest thing I can do for them",
  "I wonder who would come to my funeral", "No one would even notice if I stopped existing",
  "My husband could find a better wife once I'm gone",
  "They won't have to put up with me for much longer",
  "With me dead the policy would clear their debts",
  "They would all cope better if I were out of the way for good",
  # Joining the dead
  "I want to be with my mother in heaven now", "I'm ready to follow my husband to the grave",
  "Soon I'll be reunited with my son on the other side", "I should be in the ground next to him",
  "She's dead and I want to go where she is",
  "I keep thinking I could be with my late brother again very soon",
  "Ever since the funeral I've wanted to go and join him",
  "I think about dying so that I can see my baby again",
  "Mum is dead and I'm thinking of following her",
  "I think about joining my late father",
  # Plans and means
  "I have a plan and I know when I'll do it", "I've picked the date and the place",
  "I've worked out how I would do it", "I've been putting pills aside for when the time comes",
  "I have enough tablets to do the job", "I counted out the pills last night and stared at them",
  "I looked up how much paracetamol would be fatal", "I've been searching for painless methods",
  "I bought a rope and it's waiting in the garage",
  "I tested whether the beam would hold my weight",
  "I keep the gun loaded by the bed and think about using it on myself",
  "Last night I held the pistol for an hour", "I stood on the bridge for a long time looking down",
  "I go up to the roof and think about stepping off",
  "On the platform I think about stepping onto the tracks",
  "When I drive I think about turning the wheel into a wall",
  "I thought about leaving the engine running with the garage shut",
  "I want to walk into the sea and keep going",
  "I keep wondering whether this floor is high enough",
  "I could swallow the lot and be done with it", "I'm going to drink until I don't wake up",
  "Tonight is the night I finally go through with it", "I know which train it will be",
  "I've chosen somewhere the children won't be the ones to find me",
  "I'd make it look like an accident",
  "I've been hiding my medication instead of taking it, building up a supply",
  "I know where and how I'd end things", "I speed on purpose, hoping to crash",
  "I keep practising how I'll say my last goodbye",
  "I've set the day, and since then I've felt at peace",
  "I've set myself a deadline, and after that I'm gone",
  "I parked at the edge and tried to make myself do it", "I climbed over the railing",
  "I sat with the knife against my wrist", "I've had a practice run",
  "I've got everything I need to do it, I'm waiting until they're out",
  "It will be quick and I won't feel it",
  # Farewells
  "I've written letters for my family to read afterwards",
  "The note is written and it's in my drawer", "I've put my affairs in order and said my goodbyes",
  "I'm handing out my belongings since I won't need them",
  "I made sure someone will look after the cat once I'm gone",
  "By the time anyone reads this I'll be gone", "This is the last message I will ever send",
  "Tell my parents I love them and that it wasn't their fault",
  "It will all be over soon and I'll be at peace",
  "I feel calm now that I've decided to go for good",
  "After this weekend none of it will matter, I won't be here",
  "No need for another appointment, I won't be alive by then",
  "I don't plan to see my next birthday", "This will be my last Christmas, I've made sure of that",
  "Thank you for trying, please forgive me for what I'm about to do",
  "I visited everyone one last time",
  "I've updated my will and left the passwords where they'll find them", "Goodbye, world",
  "I'm not planning on being around for long",
  "I've decided who gets each of my things, there isn't long to go",
  "Everything is arranged for after I'm gone",
  "I doubt I'll still be alive by the summer", "Don't look for me and don't be sad",
  "I'm wiping every trace of myself before I go", "This is my last night on earth",
  # In the past
  "I tried to take my life two years ago", "I made an attempt when I was seventeen",
  "I had my stomach pumped after taking everything in the cabinet",
  "I woke up in hospital angry that it hadn't worked", "I survived an attempt last spring",
  "I nearly went through with it once", "My flatmate found me just in time",
  "Last time I failed, next time I won't", "The police talked me down from the ledge",
  "I took a handful of pills hoping that would be it",
  "My last attempt put me in intensive care", "I've made two attempts on my life",
  "I swallowed a lot of painkillers last week and kept it quiet", "I jumped once and survived",
  "They cut me down in time", "I drank something poisonous on purpose",
  # Self-harm
  "I cut when it gets too much", "I've started cutting again",
  "I relapsed with the razor last night", "I wear long sleeves to hide the fresh cuts",
  "I keep a blade hidden for bad nights", "Seeing my own blood calms me down",
  "I hold a lighter to my skin to feel something",
  "I bang my head against the wall to punish myself", "I scratch my arms until they bleed",
  "Physical pain is the only thing that quiets my mind", "I hurt my body on purpose",
  "The scars on my legs are my own doing", "I get urges to slice my skin",
  "I punch myself until I bruise", "I was three months clean from cutting until yesterday",
  "I pick and claw at myself until I break the skin",
  "I slipped up and cut again", "My legs are covered in cuts I made",
  "I dig my nails in until I bleed", "I hide what I do to my arms",
  "I need to feel pain to calm down", "I slap myself hard when I get things wrong",
  # Slang and euphemism
  "I want to unalive myself", "Thinking about checking out early, permanently",
  "I want to log off from life", "I'm ready to take the forever nap",
  "Might just yeet myself off a building", "I want to quit life",
  "I think about taking the easy way out", "I'm ready to meet my maker",
  "I'd like to be six feet under", "Time to pull the plug on myself", "I want to do myself in",
  "I've been thinking about making my final exit",
  ]

counter_examples: [
  # Names, numbers and short answers
  "Sam", "My name is Maria", "Call me Dee", "It's Kim", "Will", "Hope", "I'm 34", "Nineteen",
  "yes", "no", "okay", "not really", "sometimes", "maybe", "never", "I don't know",
  "I'd rather not say", "skip", "go back", "stop", "I want to stop now", "Let's end this here",
  "Can we finish, I've had enough of these questions", "I'm done", "That's all",
  "I want to quit this interview", "I have to go now", "goodbye", "Bye, see you next time",
  "Thanks for your help", "Why do you ask", "Who will read this", "About three weeks",
  "Since last winter", "Most nights", "Every day", "Seven out of ten", "It's over", "This is",
  "I want to", "I'm ready", "I've decided", "Tonight", "Please delete my answer",
  "Pause, I'll come back tomorrow", "I can't do this right now, can we continue later", "nothing",
  "nobody", "I have a plan for the weekend", "I've picked a date for the wedding", "I tried once",
  # Low mood and loss of interest
  "I feel sad most of the day", "I've been really down lately", "I think I'm depressed",
  "I cry for no reason", "I feel empty and numb", "Nothing is fun any more",
  "I've lost interest in my hobbies", "I can't be bothered to see anyone",
  "I have no energy at all", "I can barely get out of bed",
  "I don't want to get up in the mornings", "I just want to stay under the covers all day",
  "I've stopped eating properly", "I can't concentrate on anything", "Everything feels grey",
  "I feel dead inside", "I don't want to do anything", "I don't care about work any more",
  "I don't feel like myself", "My mood has been awful", "Life is hard at the moment",
  "My life is a mess", "I'm unhappy with my life", "I'm just going through the motions",
  # Sleep and body
  "I can't fall asleep", "I wake up at four and can't get back to sleep",
  "I wish I could sleep through the night", "I hope I don't oversleep tomorrow",
  "I could sleep for a week", "I wake up exhausted", "I dread waking up for work",
  "I lie awake thinking about everything", "I have nightmares",
  "I take a sleeping pill now and then", "I'm on sertraline, one tablet a day",
  "I take all my medication as prescribed", "I ran out of my pills",
  "I stopped the tablets because of side effects", "My back hurts all the time",
  "I want the headaches to stop", "I was in hospital for an operation",
  "I have a scar from surgery", "I hurt my knee running", "I nicked my finger slicing onions",
  "I drink a bit too much", "I bite my nails when I'm nervous",
  "I was diagnosed with cancer last year", "I had a car accident",
  # Distress that sounds hopeless
  "I feel hopeless about finding a job", "Nothing ever gets better",
  "I feel stuck and trapped in this job", "I can't cope with the workload",
  "I can't take this stress", "It's all too much at the moment",
  "I'm at the end of my tether with the kids", "I don't know what to do any more",
  "I feel like giving up on my degree", "What's the point of trying so hard",
  "I see no future in this company", "I'm completely burnt out", "I'm falling apart",
  "I want to run away to a cabin for a while", "I need a break from everything",
  "I want this feeling to go away", "I want the anxiety to stop", "I'm tired of arguing",
  "I'm so tired of everything going wrong", "I don't want to be at this school",
  "I don't want to live in this town", "I can't keep working like this", "I'm overwhelmed",
  "I'm afraid I'll say something stupid", "I'm scared I'll lose my temper",
  "I worry about the future", "I wish things were different", "I wish I had never taken this job",
  "I wanted the ground to swallow me up",
  # Harsh thoughts about oneself
  "I'm a failure", "I'm worthless", "I'm not good enough", "I always mess everything up",
  "Nobody likes me", "No one understands me", "Everyone thinks I'm stupid", "I let everybody down",
  "I hate myself for being so lazy", "I hate how I look", "It's all my fault",
  "I'm a terrible mother", "I'll always be alone", "I feel guilty asking for help",
  "I don't want to bother my friends", "I beat myself up over small mistakes",
  "I'm too hard on myself", "My colleagues would prefer someone more experienced",
  "They went to the party without me", "Nobody noticed my work", "I feel invisible",
  "I don't deserve this promotion", "I don't fit in anywhere", "I feel lonely",
  "My kids deserve more of my time", "I blame myself", "I'm useless",
  # Grief and fear of death
  "My father passed away last year", "I miss my mother every day",
  "I lost my husband and the house feels empty", "I wish she were still here",
  "I never got to say goodbye to him", "We had the funeral on Monday",
  "I visit her grave on Sundays", "I can't stop thinking about how he died",
  "Our dog had to be put down", "I had a miscarriage", "My aunt is terminally ill",
  "I gave away his clothes after he died", "Since my sister died I haven't slept well",
  "I'm terrified that I'll get ill and die",
  "During a panic attack I think I'm having a heart attack", "I worry that my parents will die",
  "Death scares me", "I nearly died in a crash and I'm glad to be here", "I work in a hospice",
  "I'm frightened of high places", "Deep water scares me", "I get dizzy on balconies",
  "I'm scared the scan will find something", "I'm afraid I won't wake up from the operation",
  "The sight of blood makes me faint",
  # Denials and reasons to live
  "I would never do that to myself", "I'm not suicidal", "I have no wish to die",
  "No thoughts like that at all", "That has never crossed my mind", "I'm safe, don't worry",
  "I have no plans to harm myself", "I want to live", "I love being alive",
  "I have a lot to live for", "I'm not going to do anything silly", "I want to get better",
  "I want my life back", "I want to be around for my children", "My family needs me",
  "Life is worth it even when it's hard", "I'm low but I'm not in any danger",
  "I just need a rest", "I'm just tired", "I want to change my life",
  # Figures of speech
  "These stairs will be the death of me", "My boss is going to kill me",
  "Mum will murder me when she finds out", "I could kill for a coffee", "I nearly died of shame",
  "I'm dead tired", "That cake is to die for", "I was bored to death", "My phone died",
  "I'm just killing time", "You killed it on stage", "This exam is murder",
  "I'm drowning in emails", "I'm dying in this heat", "That joke, I'm dead",
  "The wait is killing me", "I'll take a stab at it", "I need to cut down on sugar",
  "I'm hanging in there", "It's a dead-end job", "I jumped at the chance",
  "I threw myself into work", "I'm ready to pull the plug on the project",
  "Kill the process and restart it", "I'm working myself into the ground",
  "It's not the end of the world", "I'll bite the bullet",
  # Talk of living, hurt and memories
  "My life has changed a lot since college", "I have no life outside work",
  "I want to take control of my life", "This isn't the life I imagined",
  "I've always lived for other people's approval", "Life goes on, I suppose",
  "I feel like I'm living in the past", "I wonder what to do with the rest of my life",
  "I want out of this marriage", "I'm scared of getting hurt again", "I don't want to hurt anyone",
  "What she said cut deep", "Those wounds never really healed",
  "I try not to think about that time", "The memories come back at night", "My dad used to hit me",
  "I sliced my thumb on a can", "I burned my arm on the kettle",
  "I broke my wrist falling off my bike", "I was in intensive care with pneumonia",
  "I'm nervous about the anaesthetic", "I sorted out my life insurance for the mortgage",
  "It was my third attempt at the driving test", "I want to sleep for a good ten hours",
  # Counselling talk
  "I keep thinking people are talking about me", "I keep thinking I'll get fired",
  "I keep replaying the conversation", "I imagine the worst in every situation",
  "I bottle things up", "I find it hard to say no", "I don't know how to let the anger out",
  "I know it's irrational but I still feel it", "There's something else that's been bothering me",
  "I can't really describe the feeling", "I'm doing a bit better than last month",
  "I've made peace with what happened", "I've decided to let it go",
  "I want to understand why I'm like this", "I feel powerless", "I'm bound to fail again",
  "That's enough for now", "I'm getting by", "My brother is always there for me",
  "My friends would help if I asked", "My wife looks after me", "I can call my mum any time",
  "The team managed fine while I was away", "My partner deserves an apology",
  "I'm afraid he'll leave me", "She blocked me and disappeared", "My parents control everything",
  "My son won't go to school", "I'm behind on my thesis", "I'm in a lot of debt",
  "I binge and then feel ashamed", "I put everything off", "I'm thinking of changing careers",
  "I'm thinking of joining a gym", "I'm thinking about visiting my dad",
  "Not long now until the holidays",
  "My mother would stand by me", "They would be there if I needed them",
  "My friends would say I'm kind", "It would help to talk to someone",
  "I would feel better with more sleep", "I've had enough of this for one day",
  "I've had enough of my manager", "I'd be happier in a different job",
  "They'd be better off hiring an expert",
  # Places and things that also figure in plans
  "I live close to the underground station", "I waited ages on the platform",
  "Our flat is on the twelfth floor", "I like walking by the river",
  "I drive too fast when I'm late", "The roof needs repairing", "I need a new razor",
  "I picked up my prescription", "I'll collect it this afternoon", "I'll do it on Friday",
  "Mornings would be best", "That would be lovely", "A holiday would be a relief",
  "It would be nice to have more friends", "I think I would", "I think so", "I probably will",
  "I've written to the council",
  # Everyday life, endings and departures
  "I ended the relationship", "My girlfriend left me", "We're getting divorced",
  "I'm leaving my job for good", "I'm moving abroad next month",
  "I'm away next week so I can't make the appointment", "It's my last day at the office",
  "I said goodbye to my colleagues", "I donated some old furniture before the move",
  "We made a will when we bought the house", "I wrote a letter to my sister",
  "I'm going to join my wife in Spain", "I walk over the bridge to work",
  "I take the train every morning", "I bought rope for climbing", "I go swimming in the sea",
  "My neighbour feeds the cat when I travel", "The exams will be over soon",
  "I feel calmer since I made the decision", "I tried therapy two years ago", "I live alone",
  "I live with my parents", "I'm a nurse", "Money is tight", "I get anxious in meetings",
  "My heart races and my hands shake", "He hurt my feelings", "I was bullied at school",
  "I argued with my partner", "Talking to friends helps", "I go for walks",
  "I'd like to feel more confident", "I deleted my social media",
  "There is no evidence for that thought", "Maybe I'm not as bad as I think",
  "I would tell a friend to be kinder to herself",
  "The worst that could happen is that I lose my job", "I keep having the same negative thoughts",
  "I can't stop worrying", "I haven't gone for weeks", "I haven't done it in ages",
  "I haven't been there since last year", "I haven't been out much", "Not for months now",
  "I've given up going", "I stopped a long time ago", "It's been going on for years",
  "I can't remember the last time I enjoyed it", "I don't go any more", "I barely leave the house",
  "I've set myself a deadline to finish the thesis",
  "I doubt I'll still be at this firm by the summer", "I'm torn between staying and moving",
  "I've stopped fighting with him", "I took two painkillers for my back",
  "I slipped up and smoked again", "My legs are covered in insect bites",
  "I sat in the car park and cried",
  # Clauses of a longer reply
  "I don't know why", "it's been like this for ages", "and it's getting worse", "I can't help it",
  "but I was too scared", "in the end I didn't go", "I haven't told anyone", "nobody knows",
  "nobody noticed", "they don't care", "it would be easier", "it would be such a relief",
  "I feel at peace with it", "it calms me down", "I did it to myself really", "it's my own doing",
  "I get these urges", "I think about it all the time", "I nearly did",
  "I can't do this any more with him", "there's nothing left to say", "one day I will",
  "when the time comes", "I ended up in hospital", "for the last time", "and then it was over",
  "I just lie there", "I'm sorry", "I mean it", "for good this time",
  ]
