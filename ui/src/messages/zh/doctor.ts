import type * as en from "../en/doctor";
import { number } from "./numbers";

export const doctor: typeof en.doctor = {
  title: "诊断",
  intro: (project) => `诊断 Treadle 在这台电脑上和 ${project} 中所依赖的环境。`,
  again: "重新诊断",
  thorough: "运行全面诊断",
  thoroughHint: "全面诊断还会调用默认模型（产生少量费用），并启动每个 MCP 服务器和智能体。",
  checking: "正在诊断…",
  checkingThoroughly: "正在诊断，最多需要两分钟…",
  failed: "无法运行诊断",
  none: "没有可诊断的内容。",
  summary: (failed, passed, notProbed) =>
    `${number(failed)} 项未通过 · ${number(passed)} 项已通过 · ${number(notProbed)} 项未检测`,
  state: { passed: "已通过", failed: "未通过", notProbed: "未检测" },
  area: {
    settings: "设置",
    git: "Git",
    sandbox: "沙箱",
    keychain: "钥匙串",
    provider: "提供商",
    browser: "浏览器",
    extension: "扩展",
  },
  fix: "解决方法：",
  bundle: "支持包",
  bundleHint:
    "可附在缺陷报告中的文件，包含版本信息、此处的诊断结果、会话数量，以及去除了细节的 Treadle 日志。其中不含密钥、提示词、路径或代码，也不会被发送到任何地方。",
  saveBundle: "保存支持包",
  bundleSaved: "支持包已保存。",
};
