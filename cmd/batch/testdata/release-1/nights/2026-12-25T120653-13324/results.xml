<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="batch" tests="8" failures="0" errors="0" skipped="0" time="0.000443">
  <testsuite name="inputs" tests="8" failures="0" errors="0" skipped="0" time="0.000443">
    <testcase name="inputs/letterboard-00002.txt" classname="inputs" file="inputs/letterboard-00002.txt" time="0.000048"></testcase>
    <testcase name="inputs/letterboard-00004.txt" classname="inputs" file="inputs/letterboard-00004.txt" time="0.000066"></testcase>
    <testcase name="inputs/letterboard-00006.txt" classname="inputs" file="inputs/letterboard-00006.txt" time="0.000054"></testcase>
    <testcase name="inputs/letterboard-wide.txt" classname="inputs" file="inputs/letterboard-wide.txt" time="0.000070"></testcase>
    <testcase name="inputs/unicorn, 유니콘.txt" classname="inputs" file="inputs/unicorn, 유니콘.txt" time="0.000089"></testcase>
    <testcase name="inputs/unicorn-00001.txt" classname="inputs" file="inputs/unicorn-00001.txt" time="0.000056"></testcase>
    <testcase name="inputs/unicorn-00003.txt" classname="inputs" file="inputs/unicorn-00003.txt" time="0.000046"></testcase>
    <testcase name="inputs/unicorn-00005.txt" classname="inputs" file="inputs/unicorn-00005.txt" time="0.000014"></testcase>
  </testsuite>
</testsuites>
