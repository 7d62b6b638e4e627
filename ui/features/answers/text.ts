import { defineText } from '../../lib/text.ts';

export const useAnswerText = defineText({
  en: {
    waited: 'Waiting',
    beforeExpiry: 'expires in ',
    afterExpiry: '',
    reply: 'Reply…',
    otherReply: 'Or answer in your own words…',
    feedback: 'Or say what to change…',
    /** Wingman's own labels of an approval; a client's labels are shown as they are. */
    stockLabels: new Map<string, string>(),
    send: 'Send',
    sendAll: 'Send answers',
    answerThere: (client: string) => `Answer this in ${client}; a reply from here cannot reach it.`,
    connect: (shim: string) => `To answer from here next time, run “wingman connect ${shim}”.`,
    altered: 'This request was cut or redacted, so from here it can only be denied.',
    readAll: 'Read all of it to answer',
    state: {
      pending: 'Answer stored; waiting for the agent to take it',
      delivered: 'Your answer reached the agent',
      refused: 'Your answer did not reach the agent; answer where it runs',
      expired: 'The ask closed before your answer arrived',
    },
  },
  zh: {
    waited: '已等待',
    beforeExpiry: '',
    afterExpiry: '后过期',
    reply: '回复…',
    otherReply: '或直接输入你的回答…',
    feedback: '或说明要改什么…',
    stockLabels: new Map([
      ['Allow', '允许'],
      ['Deny', '拒绝'],
    ]),
    send: '发送',
    sendAll: '发送回答',
    answerThere: (client) => `请在 ${client} 中回答；这里的回复无法送达。`,
    connect: (shim) => `想在这里回答，请运行“wingman connect ${shim}”。`,
    altered: '此请求被截断或脱敏，在这里只能拒绝。',
    readAll: '看完全文再回答',
    state: {
      pending: '回答已保存，等待代理接收',
      delivered: '你的回答已送达代理',
      refused: '你的回答未能送达，请在代理运行的地方回答',
      expired: '回答送达之前，问题已关闭',
    },
  },
});
