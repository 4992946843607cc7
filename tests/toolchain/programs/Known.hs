-- Work whose shares of CPU time the program measures itself, and other behaviour to record.
{-# LANGUAGE BangPatterns #-}
module Main (main, tally, churn, crunch, calling, releasing, powers, descend) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import qualified Data.Set as Set
import System.CPUTime
import System.Environment
import System.Exit
import System.IO
import System.Posix.Process

foreign import ccall unsafe "grind" grindUnsafely :: Int -> IO Int
foreign import ccall safe "grind" grindSafely :: Int -> IO Int
foreign import ccall safe "count_interruptions" countInterruptions :: IO Int

tally, churn, crunch, powers, descend :: Int -> Int
tally seed = Set.size (Set.fromList [show ((i * 31 + seed) `mod` 500) | i <- [1 .. 9000]]) + seed
churn seed = go (900000 :: Int) seed
  where go 0 !x = x
        go n !x = go (n - 1) (x * 2862933555777941757 + n)
crunch seed = length (words (concatMap ((' ' :) . show) [seed .. seed + 6000])) + seed
powers seed = fromInteger (toInteger (seed + 999) ^ (30000 :: Int) `mod` 1000003) + seed
descend 0 = 1
descend n = 3 * descend (n - 1) + n

calling, releasing :: Int -> IO Int
calling seed = evaluate . (+ seed) =<< grindUnsafely 2000000
releasing seed = evaluate . (* seed) =<< grindSafely 1000000
{-# NOINLINE tally #-}
{-# NOINLINE churn #-}
{-# NOINLINE crunch #-}
{-# NOINLINE powers #-}
{-# NOINLINE calling #-}
{-# NOINLINE releasing #-}

measure :: Double -> [(String, Int -> IO Int)] -> IO ()
measure seconds phases = do
  totals <- mapM (const (newIORef 0)) phases
  let go i = do
        forM_ (zip phases totals) $ \((_, phase), total) -> do
          before <- getCPUTime
          _ <- phase i
          after <- getCPUTime
          modifyIORef' total (+ (after - before))
        now <- getCPUTime
        when (fromIntegral now < seconds * 1e12) (go (i + 1))
  go 1
  forM_ (zip phases totals) $ \((name, _), total) ->
    putStrLn . ((name ++ " ") ++) . show =<< readIORef total

main :: IO ()
main = do
  hSetBuffering stdout LineBuffering
  let work seconds = measure (read seconds)
        [("tally", evaluate . tally), ("churn", evaluate . churn), ("crunch", evaluate . crunch)]
  arguments <- getArgs
  case arguments of
    ["pure", seconds] -> work seconds
    ["rounds", n] -> forM_ [1 .. read n] $ \i -> mapM_ (evaluate . ($ i)) [tally, churn, crunch]
    ["ready", seconds] -> (print =<< getProcessID) >> work seconds
    ["foreign", seconds] -> measure (read seconds)
      [("calling", calling), ("releasing", releasing), ("powers", evaluate . powers)]
    ["deep"] -> measure 0.5 [("descend", evaluate . descend . (+ 1000000))]
    ["threads"] -> do
      done <- newEmptyMVar
      forM_ [0, 1] $ \cap -> forkOn cap $
        mapM_ (evaluate . tally) [cap * 100 .. cap * 100 + 99] >> putMVar done ()
      replicateM_ 2 (takeMVar done)
    ["poll"] -> print =<< countInterruptions
    ["fork"] -> do
      child <- forkProcess (void (evaluate (tally 1)))
      _ <- getProcessStatus True False child
      work "0.3"
    _ -> do
      print arguments
      print . length =<< getEnvironment
      putStr =<< getContents
      exitWith (ExitFailure 7)
