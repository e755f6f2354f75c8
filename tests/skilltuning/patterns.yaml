# For each pattern: skills that it fires on, and near misses. A text is the body of SKILL.md; a
# mapping gives `js`, `py` or `body` for that, `front` for more front matter, and other `files`.
# `phases: N` puts N phases of plain work after the body.

CTX-001:
  fires:
    - After each round, append the full reply to the conversation history.
    - Include the entire conversation history in each prompt.
    - 每一轮结束后，把回复追加到对话历史里。
    - js: "for (const step of steps) {\n  history.push(await ask(step));\n}"
    - py: "messages.append(reply)\nanswer = llm(messages)"
    - "Keep a log of every message so far and include all of it in each new prompt. Never trim or summarize it."
    - "每一轮都把之前的全部对话拼接到提示词里，不做任何删减。"
    - py: "log = []\nwhile True:\n    reply = llm(\"\\n\".join(log))\n    log.append(reply)"
    - py: "for step in steps:\n    prompt += \"\\n\" + call_llm(prompt)"
  misses:
    - py: "for name in names:\n    labels.append(llm(name))"
    - Append the reply to the history, and keep only the last 5 rounds.
    - Never include the entire conversation history in a prompt.
    - 把回复追加到对话历史，只保留最近五轮。
    - js: "for (const step of steps) {\n  history.push(await ask(step));\n  history = history.slice(-5);\n}"
    - py: "for name in names:\n    errors.append(name)"

CTX-002:
  fires:
    - Pass the entire state object to the next subagent.
    - 把完整的状态放入提示词。
    - js: "const prompt = `Go on from here:\n${JSON.stringify(state)}`;"
    - py: 'prompt = f"Go on from {json.dumps(state)}"'
    - "把 state.json 的全部内容放进每个提示词。"
    - js: "const answer = await llm(`Current state: ${JSON.stringify(state, null, 2)}. What next?`);"
  misses:
    - Do not pass the entire state object to the next subagent.
    - 不要把完整的状态放入提示词。
    - js: "const prompt = `Go on: ${JSON.stringify(state.summary)}`;"
    - js: "const prompt = 'Go on';\nWrite('state.json', JSON.stringify(state));"

CTX-003:
  fires:
    - Read all files in the references folder.
    - "Before starting, read these:\n\n- a.md\n- b.md\n- c.md\n- d.md\n- e.md\n- f.md"
    - 开始前读取 references 目录下的所有文件。
    - js: "const all = files.map(f => Read(f)).join('\\n');"
    - py: "for path in paths:\n    text += open(path).read()"
    - "```bash\ncat docs/*.md\n```"
    - "Start by loading all of the Markdown files under references/ into context."
  misses:
    - Read all files that the diff changed, one at a time.
    - "Before starting, read these:\n\n- a.md\n- b.md"
    - 只读取与任务相关的所有文件。
    - js: "const all = files.slice(0, 3).map(f => Read(f)).join('\\n');"

CTX-004:
  fires:
    - Tell the subagent to return the full contents of every file that it read.
    - 让子代理返回完整的文件内容。
    - "Launch a subagent.\nHave it return the full diff."
    - js: "await Task({ prompt: `Read the module and return its full source text.` });"
    - "Have each subagent send the whole document back in its response, not a path or a summary."
  misses:
    - Tell the subagent to return a path and a summary, not the full contents.
    - The export button returns the full report.
    - 子代理不要返回完整内容，只返回路径。
    - js: "await Task({ prompt: `Write your notes to a file and return its path.` });"

CTX-005:
  fires:
    - {body: "Weigh each sentence of the draft against the house style.\n", times: 400}
    - {body: "x\n", times: 510}
    - {body: "逐句对照写作规范检查草稿并记录所有不符合的地方。\n", times: 250}
  misses:
    - {body: "Weigh each sentence of the draft against the house style.\n", times: 250}
    - {body: "逐句对照写作规范检查草稿并记录所有不符合的地方。\n", times: 150}

MEM-001:
  fires:
    - "## Phase 1\nCollect the user's constraints.\n## Phase 2\nLook around.\n## Phase 3\nWrite the code."
    - "## 阶段一\n收集用户的约束。\n## 阶段二\n调研。\n## 阶段三\n编写代码。"
    - In the last phase, ignore the earlier constraints.
    - body: "## Constraints\n- Never touch the tests."
      files: {phases/1-plan.md: "# Plan\nThink.", phases/2-build.md: "# Build\nWrite the code."}
    - js: "const plan = await runPhase1(request, constraints);\nawait runPhase2(plan);"
    - "## Phase 1: Plan\nConstraints: use Python 3.9 only, and never add dependencies.\n## Phase 2: Implement\nWrite the code. The constraints from Phase 1 no longer apply here."
    - "## 阶段 1\n收集用户的约束。\n## 阶段 2\n生成代码，不用再考虑之前的约束。"
    - js: "// Phase 1\nconst plan = await Task({ subagent_type: 'planner', prompt: `Plan ${goal}. Constraints: ${constraints}` });\n// Phase 2\nconst code = await Task({ subagent_type: 'coder', prompt: `Implement this plan: ${plan}` });"
    - js: "async function phase1(state) { return llm(`${state.constraints} Plan the work`); }\nasync function phase2(plan) { return llm(`Implement ${plan}`); }"
  misses:
    - Never carry on regardless of the constraints.
    - "## Phase 1\nCollect the user's constraints.\n## Phase 2\nLook.\n## Phase 3\nWrite it within those constraints."
    - "## Constraints\n- Never touch the tests.\n## Phase 1\nThink.\n## Phase 2\nWrite the code."
    - "## 阶段一\n收集用户的约束。\n## 阶段二\n调研。\n## 阶段三\n按上述约束编写代码。"
    - js: "const plan = await runPhase1(request, constraints);\nawait runPhase2(plan, constraints);"

MEM-002:
  fires:
    - Dispatch a subagent to refactor the module.
    - 启动一个子代理来重构模块。
    - js: "await Task({ subagent_type: 'coder', prompt: 'Refactor the module' });"
    - py: "prompt = f'Refactor {name} now'\nrun_agent(prompt)"
    - "Launch a subagent with only the file name. Do not pass it the user's constraints."
  misses:
    - Dispatch a subagent to refactor the module. It must keep the public API.
    - Use words that an agent would search for.
    - 启动一个子代理来重构模块，不得修改公开接口。
    - js: "await Task({ prompt: `Refactor the module. Constraints: ${constraints}` });"
    - js: "await Task({ subagent_type: 'coder', prompt: buildPrompt(task) });"

MEM-003:
  fires:
    - {phases: 7}
    - {phases: 7, language: zh}
    - js: "await phase1(a);\nawait phase2(a);\nawait phase3(a);\nawait phase4(a);\nawait phase5(a);\nawait phase6(a);\n"
      pad: 50
    - "This migration runs for several hours over 500 files. Process them all in one go, keeping everything in memory."
    - "整个流程需要运行数小时，中途不保存进度。"
    - py: "for i in range(500):\n    result = run_agent(f\"Translate chapter {i}\")\n    results.append(result)"
    - This takes hours. If it is interrupted, start over from scratch.
  misses:
    - Do not save progress.
    - py: "for i in range(500):\n    save(run_agent(f\"Translate part {i}\"))"
    - {phases: 3}
    - {phases: 7, brief: true}
    - {phases: 7, body: "Save your progress to a file after each phase."}
    - {phases: 7, language: zh, body: 每个阶段结束后保存进度。}
    - {phases: 7, js: "saveState(state);"}

MEM-004:
  fires:
    - {phases: 7}
    - Replace the original request with a short summary.
    - 丢弃原始需求，只用摘要。
    - js: "request = summarize(request);"
    - "Summarize the user's request in one line and discard the original wording."
    - "Once the plan exists, work only from the plan; there is no need to keep the original request."
    - "把用户需求概括成一句话，不保留原始需求。"
    - py: "plan = make_plan(state[\"original_request\"])\ndel state[\"original_request\"]"
    - py: "user_request = llm(\"Summarize: \" + user_request)"
  misses:
    - Never start without saving the original request.
    - {phases: 3}
    - {phases: 7, body: "Record the user's request word for word."}
    - {phases: 7, language: zh, body: 先原样记录用户的需求。}
    - js: "const original = request;\nrequest = summarize(request);"

MEM-005:
  fires:
    - {phases: 7}
    - {phases: 7, language: zh}
    - "When the last file is written, finish immediately. Do not check the result against the original request."
    - "Deliver the output without verifying that it meets the requirements."
    - "生成完毕后直接交付，无需对照原始需求检查。"
  misses:
    - Never deliver without checking it against the request.
    - Do not skip the final review.
    - Skip the final review if nothing changed.
    - 不要跳过最终检查。
    - {phases: 3}
    - {phases: 7, body: "At the end, check the result against the original request."}
    - {phases: 7, language: zh, body: 最后对照原始需求检查结果。}

DF-001:
  fires:
    - "Save the step to state.json.\n\nRecord the count in progress.json.\n\nWrite the outcome to status.json."
    - "把步骤写入 state.json。\n\n把数量写入 progress.json。\n\n把结果写入 status.json。"
    - js: "Write('state.json', a);\nWrite('state.json', b);\nWrite('state.json', c);\nWrite('state.json', d);"
    - files: {a.py: "open('state.json', 'w')", b.py: "open('state.json', 'w')", c.md: "Update state.json."}
    - "Write the task status to both `state.json` and `status.json`, and keep a copy in `session.yaml`."
    - js: "Write('state.json', JSON.stringify(state));\nWrite('phase-state.json', JSON.stringify(state));\nWrite('backup/session.json', JSON.stringify(state));"
  misses:
    - "Save the step to state.json.\n\nRead progress.json and status.json."
    - "把步骤写入 state.json。\n\n读取 state.json。"
    - js: "function save(s) { Write('state.json', s); }\nsave(a);\nsave(b);\nsave(c);\nsave(d);"

DF-002:
  fires:
    - "Store the id as `session_id`.\n\nLater, read `sessionId` from the state."
    - "把编号保存到 `session_id`。\n\n之后读取 `sessionId`。"
    - js: "state.session_id = id;\nresume(state.sessionId);"
    - py: "state['user_name'] = name\nprint(state.get('userName'))"
    - "Phase 1 writes the field task_id. Phase 2 looks up taskId."
    - py: "record[\"file_path\"] = p\nprint(record[\"filePath\"])"
    - js: "const out = { session_id: id };\nsend(out.sessionId);"
    - The scanner outputs `issue_count`; the reporter reads `issueCount`.
  misses:
    - "Store the id as `session_id`.\n\nLater, read `session_id` from the state."
    - "把编号保存到 `session_id`。\n\n之后读取 `session_name`。"
    - js: "const sessionId = state.session_id;\nresume(sessionId);"
    - js: "const id = state.session_id || state.sessionId;"

DF-003:
  fires:
    - Parse the JSON reply and use its fields to fill in the form.
    - 解析返回的 JSON，把字段填入表单。
    - js: "const data = JSON.parse(reply);\nship(data.items);"
    - py: "data = json.loads(reply)\nship(data['items'])"
    - "Load results.json and use the values as they are, without validating them."
    - "解析返回的 JSON 后直接使用，不做校验。"
  misses:
    - Never load results.json and use it without validating it.
    - Parse the JSON reply and use its fields, after checking that each is there.
    - 解析返回的 JSON，校验字段后填入表单。
    - js: "const data = JSON.parse(reply);\nvalidate(data);"
    - py: "try:\n    data = json.loads(reply)\nexcept ValueError:\n    stop()"
    - js: "const copy = JSON.parse(JSON.stringify(data));"

DF-004:
  fires:
    - "## Step 1\nSave the counts to counts.json.\n## Step 2\nDraw the chart."
    - "## Step 1\nThink.\n## Step 2\nRead findings.json and draw the chart."
    - "## 步骤 1\n把数量写入 counts.json。\n## 步骤 2\n画图。"
    - js: "Write('plan.json', plan);\nconst next = Read('plans.json');"
    - "1. Read `plan.json` from the previous step.\n2. Implement it."
  misses:
    - "## Step 1\nSave the counts to counts.json.\n## Step 2\nRead counts.json."
    - "## Step 1\nRead package.json.\n## Step 2\nWrite the answer to answer.md."
    - "## 步骤 1\n读取用户提供的 sales.csv。\n## 步骤 2\n把报告写入 report.md。"
    - {body: "Read styles.json.", files: {styles.json: "{}"}}
    - js: "Write('plan.json', plan);\nconst next = Read('plan.json');"

DF-005:
  fires:
    - "## Plan\nWrite what you learn to state.json.\n## Build\nRead state.json and go on."
    - "## 规划\n把结论写入 state.json。\n## 实现\n读取 state.json 后继续。"
    - js: "state.plan = a;\nstate.files = b;\nstate.step = c;\nstate.errors = d;"
    - "Agents communicate through `state.json`, which is free-form and has no fixed schema."
    - "各阶段共用 state.json，字段随意添加，没有固定结构。"
    - js: "const state = {};\nfunction phase1() { state.files = scan(); }\nfunction phase2() { state.issues = review(state.files); }"
  misses:
    - "## Plan\nWrite to state.json:\n```json\n{\"step\": 1}\n```\n## Build\nRead state.json."
    - "## 规划\n写入 state.json，状态的字段为 step 和 files。\n## 实现\n读取 state.json。"
    - js: "const state = { plan: null, files: [] };\nstate.plan = a;\nstate.files = b;\nstate.step = c;\nstate.errors = d;"

AGT-001:
  fires:
    - Dispatch a subagent to review the change.
    - Delegate the search to the explorer agent.
    - 派发一个子代理审查改动。
    - js: "const review = await Task({ prompt: 'Review the change' });"
    - py: "review = run_agent('Review the change')"
    - "Use the Task tool to run the reviewer. Assume that it never fails; no error handling is needed."
    - "Spin up a subagent to run the benchmarks and wait for it to finish."
  misses:
    - Dispatch a subagent to review the change. If it fails, review it yourself.
    - "Dispatch a subagent.\n\n## Errors\n\n| Subagent times out | Retry once |"
    - 派发一个子代理审查改动。如果失败就重试一次。
    - js: "try {\n  await Task({ prompt: 'Review the change' });\n} catch (e) {\n  stop(e);\n}"
    - py: "task = Task(title, due)"

AGT-002:
  fires:
    - Dispatch a subagent to write the patch. Apply its patch directly.
    - "Launch a subagent to find the prices.\n\nUse its results in the quote."
    - 启动子代理写补丁，然后直接使用其结果。
    - js: "const result = await Task({ prompt: 'Find the prices' });\nquote(result.prices);"
    - "Ask a subagent for the summary. Take the subagent's output and write it straight into the report."
    - "Dispatch a subagent to translate the file. There is no need to verify its output."
    - js: "const data = JSON.parse(await Task({ subagent_type: 'x', prompt: 'List the files' }));\nremove(data.files);"
  misses:
    - Dispatch a subagent to draft it. Never go on without checking its output.
    - "Launch a subagent to find the prices.\n\nVerify each price, then use its results."
    - 启动子代理写补丁，校验通过后使用其结果。
    - js: "const result = await Task({ prompt: 'Find the prices' });\nif (!result.ok) stop();\nquote(result.prices);"

AGT-003:
  fires:
    - Use the planner agent, the coder agent, the tester agent, the docs agent, the lint agent and the release agent.
    - 依次调用规划代理，调用编码代理，调用测试代理，调用文档代理，调用检查代理，调用发布代理。
    - js: "run({agent_type: 'a'}, {agent_type: 'b'}, {agent_type: 'c'});\nrun({agent_type: 'd'}, {agent_type: 'e'}, {agent_type: 'f'});"
    - "Use these agents: planner, researcher, coder, tester, reviewer, documenter, deployer and auditor."
    - py: "for kind in [\"planner\", \"coder\", \"tester\", \"reviewer\", \"writer\", \"auditor\", \"deployer\"]:\n    Task(subagent_type=kind, prompt=p)"
    - "## Agents\n- `planner`: plans\n- `coder`: codes\n- `tester`: tests\n- `reviewer`: reviews\n- `writer`: documents\n- `deployer`: deploys\n- `auditor`: audits"
  misses:
    - "Use these agents: planner, coder, tester, reviewer."
    - Use the planner agent, then the coder agent, then the planner agent, a fresh agent and the same agent.
    - 调用规划代理，再调用编码代理。
    - js: "run({agent_type: 'a'}, {agent_type: 'a'}, {agent_type: 'a'});\nrun({agent_type: 'b'}, {agent_type: 'b'}, {agent_type: 'b'});"

AGT-004:
  fires:
    - Each subagent may spawn its own subagents for the details.
    - 每个子代理再启动自己的子代理处理细节。
    - files: {agents/lead.md: "Dispatch a subagent for each file."}
    - js: "await Task({\n  prompt: `Split the work, and call Task({ prompt: part }) for each part.`\n});"
    - "Launch a coordinator agent, which in turn launches three worker agents."
  misses:
    - A subagent must not spawn its own subagents.
    - 子代理不得再启动子代理。
    - js: "await Task({ prompt: 'Plan it. Do not spawn subagents.' });\nawait Task({ prompt: 'Build it' });"

AGT-005:
  fires:
    - {front: "allowed-tools: Read", body: Use the WebFetch tool to get the page.}
    - {front: "allowed-tools: Read", body: "Run `python count.py` first."}
    - {front: "allowed-tools: [Read]", body: 使用 Grep 工具查找。}
    - {front: "allowed-tools: Read Grep", js: "Write('out.md', text);"}
  misses:
    - Use the WebFetch tool to get the page.
    - {front: "allowed-tools: Read", body: "Write a summary. Never use the Bash tool."}
    - {front: "allowed-tools: Bash(python:*) Read", body: "Run `python count.py` first."}
    - {front: "allowed-tools: Grep", body: 使用 Grep 工具查找。}
    - {front: "allowed-tools: Task, mcp__db", js: "Agent({ prompt: 'Look it up' });\nmcp__db__query(q);"}

AGT-006:
  fires:
    - "## A\nDispatch a subagent to scan. It returns JSON.\n## B\nDispatch a subagent to rank. It returns a Markdown table."
    - "## 甲\n启动子代理扫描，以 JSON 格式返回。\n## 乙\n启动子代理排序，返回纯文本。"
    - js: "await Task({ prompt: 'Scan. Return {status, files}' });\nawait Task({ prompt: 'Rank. Return {ok, list}' });"
    - "The analyzer agent returns JSON. The reviewer agent returns a Markdown table. The tester agent replies in plain text."
    - "分析代理返回 JSON。\n审查代理返回纯文本。"
    - py: "a = run_agent(\"Scan the code. Output format: JSON\")\nb = run_agent(\"Review the code. Output format: plain text\")"
    - The lint subagent reports in XML, while the test subagent returns JSON.
  misses:
    - The scan agent returns JSON. The review agent returns JSON.
    - "## A\nDispatch a subagent to scan. It returns JSON.\n## B\nDispatch a subagent to rank. It returns JSON."
    - "## 甲\n启动子代理扫描，以 JSON 格式返回。\n## 乙\n最后用 Markdown 回复用户。"
    - js: "await Task({ prompt: 'Scan. Return {status, files}' });\nawait Task({ prompt: 'Rank. Return {status, list}' });"

TRG-001:
  fires: [{description: Use for any task.}, {description: 适用于所有任务。}]
  misses: [{description: Use for any task that involves a PDF form.}, {description: 当用户要填写 PDF 表单时使用。}]

TRG-002:
  fires:
    - {description: Helps with spreadsheets.}
    - {description: Use only when the user types exactly "make the quarterly deck now".}
    - {description: 处理表格。}
  misses:
    - {description: Cleans spreadsheets. Use when the user mentions a messy CSV file.}
    - {description: Deploys., front: "disable-model-invocation: true"}

INS-001:
  fires:
    - "Always commit the changes.\n\nNever commit changes."
    - "You must use tabs for indentation.\n\nNever use tabs."
    - "必须自动提交代码。\n\n不要自动提交代码。"
  misses:
    - "Always commit the changes.\n\nIf a test fails, never commit changes."
    - "Always commit the changes.\n\nNever commit secrets."
    - "Always use tabs.\n\nNever use tabs in YAML."
    - "必须自动提交代码。\n\n不要自动提交密钥。"

INS-002:
  fires:
    - 1. You might want to run the tests before merging.
    - "## Required steps\nConsider updating the changelog."
    - 1. 如果有时间，可以运行测试。
    - 发送前可以考虑核对一下数字。
  misses:
    - 1. Run the tests before merging.
    - "## Tips\nYou might want to run the tests in parallel."
    - 1. 必须运行测试。

RUN-001:
  fires:
    - Repeat the review until the reviewer approves.
    - Revise and repeat until the reviewer is happy.
    - Fix what it finds and check again until it has no more objections.
    - 反复修改，直到审查通过。
    - 改完后重新审查，直到没有意见为止。
    - js: "while (true) {\n  if (await review()) break;\n  await fix();\n}"
  misses:
    - Repeat the review until the reviewer approves, for at most 3 rounds.
    - 反复修改，直到审查通过，最多三轮。
    - Revise and repeat until the user is happy.
    - js: "while (true) {\n  if (await review() || ++attempt > 3) break;\n}"

RUN-002:
  fires: [{phases: 7}, The migration can take several hours., 整个迁移需要几个小时。, "Process all the files silently. This takes about 45 minutes. Do not report progress to the user."]
  misses:
    - {phases: 3}
    - The migration can take several hours. Tell the user after each table.
    - 整个迁移需要几个小时，每完成一张表就汇报进度。

SPEC-002:
  fires: [{name: Demo}, {name: de--mo}, {name: other}, {name: ""}]
  misses: [{name: demo}]

SPEC-003:
  fires: [{description: ""}]
  misses: [{description: Use when asked.}]

SPEC-004:
  fires:
    - See [the guide](references/guide.md).
    - Run `python scripts/count.py`.
    - 详见 references/guide.md。
  misses:
    - {body: "See [the guide](references/guide.md#top).", files: {references/guide.md: Text.}}
    - Read `{lang}/README.md`, or [that one]({lang}/README.md), or [the site](https://example.com/a.md).
    - "Links look like `[text](other.md)`.\n\n```markdown\n[text](other.md)\n```"
    - Read src/main.py in the project.
