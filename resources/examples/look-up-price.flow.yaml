# yaml-language-server: $schema=../schema/workflow.schema.json
name: Look up a price
description: Opens the page beside this file in a browser, fills in its form and reads the answer.

params:
  - { name: product, default: Wing nut }
  - { name: page, default: 'file://{workflow.dir}/look-up-price.html' }

outputs:
  - { name: price }

defaults:
  timeout: 30s

anchors:
  browser: { type: Browser }
  tab: { type: Tab, parent: browser }

phases:
  - name: look up
    mount: [browser, tab]
    unmount: [tab]
    steps:
      - intent: Open the price list
        action: { type: BrowserNavigate, scope: tab, url: '{param.page}' }
        expect: { type: TabWithAttribute, scope: tab, title: { exact: Price list } }
      - intent: Enter the product
        action: { type: SetValue, scope: tab, selector: '>> edit[id=product]', value: '{param.product}' }
        expect:
          { type: TabWithState, scope: tab, expr: "document.querySelector('#product').value === '{param.product}'" }
      - intent: Ask for its price
        action: { type: Invoke, scope: tab, selector: '>> button[name=Look up]' }
        expect: { type: TabWithAttribute, scope: tab, title: { starts_with: Price of } }
        commit: false
      - intent: Read the price
        action: { type: BrowserEval, scope: tab, key: price, expr: "document.querySelector('#price').textContent" }
        expect: { type: EvalCondition, expr: "output.price != ''" }
