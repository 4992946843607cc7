-- A shop adds up its orders. It has one slow function and one leak.
module Main (main) where

import Control.Exception (bracket_, evaluate)
import Control.Monad (foldM)
import Debug.Trace (traceEventIO, traceMarkerIO)
import Order
import Report

timed :: String -> IO a -> IO a
timed name = bracket_ (traceEventIO ("START " ++ name)) (traceEventIO ("STOP " ++ name))

load :: Int -> IO [Order]
load day = do
  let orders = map parse (generate day)
  _ <- evaluate (sum (map (length . customer) orders))
  return orders

closeDay :: Totals -> Int -> IO Totals
closeDay totals day = timed "day" $ do
  orders <- timed "load" (load day)
  _ <- timed "count customers" (evaluate (length (customers orders)))
  timed "add up" (evaluate (addDay totals orders))

main :: IO ()
main = do
  traceMarkerIO "orders"
  totals <- foldM closeDay mempty [1 .. 60]
  traceMarkerIO "report"
  putStr (render totals)
